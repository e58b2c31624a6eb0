"""A small solver that proves that no value meets some constraints, or suggests one.

``formulas`` defines the constraints, ``keywords`` and ``shapes`` build them, and
``solver`` searches. A proof is always right. A suggestion may be wrong, so it counts
only once the real codecs have confirmed it.
"""
