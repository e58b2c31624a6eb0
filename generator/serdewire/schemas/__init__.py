"""Schema files to one checked, resolved tree in the 2020-12 dialect."""
