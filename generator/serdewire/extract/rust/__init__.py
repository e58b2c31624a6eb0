"""What the compiler knows of a crate: its types, their attributes and their impls."""
