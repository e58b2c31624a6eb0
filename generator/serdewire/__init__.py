"""Python bindings that read and write what Rust's serde does.

Each command is a function in a package of its own: ``serdewire.extract``,
``serdewire.generate``, ``serdewire.validate``, ``serdewire.conform``, ``serdewire.learn``,
``serdewire.compat`` (``diff``) and ``serdewire.export``. Those, ``serdewire.settings``
and ``serdewire.errors`` are the public surface.
"""

__version__ = "0.3.0"
