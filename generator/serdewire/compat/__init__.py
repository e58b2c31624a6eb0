"""``serdewire diff``: whether a schema change will hurt, with proof.

``comparing`` runs the steps, which each have a package:

1. ``revisions`` reads the old schemas, if they are in git.
2. ``pairing`` matches old types with new ones.
3. ``suspecting`` compares the structure of each pair.
4. ``proving`` settles each suspicion, with the codecs and the solver in ``logic``.
5. ``reporting`` adds the findings that concern names, and the types that each one reaches.
"""

from .comparing import Comparison, diff
from .findings import RULES, Finding

__all__ = ["RULES", "Comparison", "Finding", "diff"]
