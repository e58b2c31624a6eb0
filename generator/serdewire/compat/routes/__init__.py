"""Comparing OpenAPI's routes.

``matching`` pairs the routes of two versions and their parts, and reports what has no
counterpart. ``parts`` then makes each pair of schemas a type on both sides, so that the
later steps compare it as they do any other.
"""
