"""Reading the old schemas from a git commit."""
