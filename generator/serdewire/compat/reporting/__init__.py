"""Completing the findings: the types that they reach, lost roots, and Python's names."""
