"""Asking the compiled crate what its source does not say."""

from .settling import settle

__all__ = ["settle"]
