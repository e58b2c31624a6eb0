"""Letting the compiled crate show the forms that its source does not state.

For each hand-written place, ``written`` describes the values that Rust built, and
``reading`` adds what its reader takes. ``checking`` then runs all that was seen through
the draft, and widens what fails.
"""
