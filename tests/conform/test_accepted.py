"""Accepted differences: drafting them, and noticing that they are gone."""

import pytest

from tests.support import BYTE, struct

SCHEMA = struct({"n": BYTE})
RARE = 77


def exact(data):
    if type(data["n"]) is not int or not 0 <= data["n"] < 256:
        raise ValueError("expected u8")
    return {"n": data["n"]}


def entry(cause, more=""):
    return f'[[accepted]]\nat = "Root.n"\ncause = "{cause}"\nreason = "known"\n{more}\n'


# The testee above forgives repeated keys, and reads -0.
LENIENT = '[[accepted]]\nat = "*"\ninvalid_input = true\nreason = "lenient"\n'


def test_a_rare_difference_passes_whether_or_not_a_run_finds_it(cli, project):
    def rounding(data):
        return {"n": 0} if exact(data)["n"] % 16 == 13 else exact(data)

    project(SCHEMA, rounding, LENIENT + entry("value"))
    missed, found = (cli("conform", "--cases", n) for n in (0, 1000))
    assert missed.status == found.status == 0
    assert '"value") was not seen' in missed.out and "accepted" in found.out
    assert '"value") was not seen' not in found.out


def test_a_difference_that_the_probes_miss_is_searched_for(cli, project):
    def skipping(data):
        return {} if exact(data)["n"] % 16 == 13 else exact(data)

    accepted = entry("lost-field") + entry("missing-key", "breaks_traffic = true")
    project(SCHEMA, skipping, LENIENT + accepted)
    assert cli("conform", "--cases", 0, "--record", "cases.jsonl").status == 0
    assert cli("conform", "--replay", "cases.jsonl").status == 0


def test_an_entry_fails_once_its_example_is_fixed(cli, project):
    example = f"example = {{ type = 'Root', input = '{{\"n\":{RARE}}}' }}"
    accepted = LENIENT + entry("value", example)
    project(SCHEMA, lambda d: {"n": 0} if d == {"n": RARE} else exact(d), accepted)
    done = cli("conform", "--cases", 0)
    assert done.status == 0 and '"value") was not seen' not in done.out
    project(SCHEMA, exact, accepted)
    done = cli("conform", "--cases", 0)
    assert done.status == 1 and "no longer occurs" in done.out


@pytest.mark.parametrize("before", [None, "# Ours.\n" + entry("null")])
def test_drafts_pass_only_with_their_reasons(cli, here, project, before):
    project(SCHEMA, lambda data: exact(data) and {"*": 1}, before)
    path = here / "accepted.toml"
    assert cli("conform", "--draft-accepted").status == 1
    drafted = path.read_text()
    assert drafted.startswith(before or "#") and "breaks_traffic = true" in drafted
    assert 'at = "Root.[*]"' in drafted
    done = cli("conform", "--draft-accepted")
    assert done.status == 1 and "has no reason" in done.out
    assert path.read_text() == drafted
    filled = drafted.replace('reason = ""', 'reason = "known"')
    project(SCHEMA, lambda data: exact(data) and {"*": 1}, filled)
    for seed in (0, 8, 9):
        done = cli("conform", "--seed", seed)
        assert done.status == 0, done.out


def test_a_file_that_cannot_be_added_to_is_left_alone(cli, here, project):
    project(SCHEMA, lambda data: {}, "accepted = []\n")
    done = cli("conform", "--draft-accepted")
    assert done.status == 2 and "[[accepted]] tables" in done.err
    assert (here / "accepted.toml").read_text() == "accepted = []\n"
