"""Every toolchain gives the same schema, or is refused. CI runs this with two."""

import pytest

from serdewire.rust import Program
from tests.extract.recordings import CRATES, without_cargo
from tests.support import snapshot

pytestmark = pytest.mark.rust


def test_the_schema_is_that_of_the_recordings(cli, here):
    assert cli("extract", CRATES / "corpus").status == 0
    with without_cargo():
        done = cli("extract", "--check")
    assert done.status == 0, done.out


def without_attributes(expand):
    return lambda *arguments: expand(*arguments).replace("#[serde", "#[other")


def in_another_format(document):
    return lambda *arguments: {"items": document(*arguments)["index"]}


@pytest.mark.parametrize(
    "method, spoil, cause",
    [
        ("expand", without_attributes, '+   "job_id"'),
        ("document", in_another_format, "KeyError('index')"),
    ],
)
def test_wrong_answers_stop_the_run(
    cli, here, monkeypatch, tmp_path_factory, method, spoil, cause
):
    monkeypatch.setenv("SERDEWIRE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setattr(Program, method, spoil(getattr(Program, method)))
    done = cli("extract", CRATES / "money")
    assert (done.status, snapshot(here)) == (2, {})
    assert "gives wrong answers" in done.err and cause in done.err
