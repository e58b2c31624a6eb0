"""``serdewire diff``: whether a schema change will hurt, with proof.

``comparing`` runs the steps, which each have a package:

1. ``revisions`` reads the old schemas, if they are in git.
2. ``routes`` matches OpenAPI's routes, and makes a type of each of their parts.
3. ``pairing`` matches old types with new ones.
4. ``suspecting`` compares the structure of each pair.
5. ``proving`` settles each suspicion, with the codecs and the solver in ``logic``.
6. ``reporting`` adds the findings that concern names, and the types that each one reaches.

``verdicts`` then decides what fails the build, with the help of ``roles``.
"""

from .comparing import diff
from .findings import RULES, Finding
from .verdicts import Comparison

__all__ = ["RULES", "Comparison", "Finding", "diff"]
