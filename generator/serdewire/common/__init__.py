"""Helpers that know nothing of schemas: files, caches, limits, graphs and templates."""
