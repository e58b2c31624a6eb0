"""Changes to the checks that ``x-serde`` calls ``try_from``."""

import pytest

from tests.compat.test_serde_features import LIST, one, serde
from tests.support import TEXT, root, write_json

NOT_ZED = serde(TEXT, try_from={"except": ["zed"]})
PAIRS, FOURS = (serde(LIST, try_from={"chunks": size}) for size in (2, 4))


@pytest.mark.parametrize(
    "wide, narrow", [(TEXT, NOT_ZED), (LIST, PAIRS), (PAIRS, FOURS)]
)
def test_a_stricter_check_breaks_only_old_data(cli, here, wide, narrow):
    write_json(here / "old.json", root(one(wide)))
    write_json(here / "new.json", root(one(narrow)))
    outcome = cli("diff", "old.json", "new.json")
    assert outcome.status == 1 and "1 finding" in outcome.out
    assert "rule-added in Root (wire, backward" in outcome.out
