"""Walking each pair of types, and suspecting a break wherever their structure differs.

``occurrences`` is the walk, ``structure`` is one step of it, and ``matching`` hands each
pair of leaves to the module for its JSON type.
"""
