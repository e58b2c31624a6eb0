"""Matching each old file and type with the new one that it has become."""
