import pytest

from serdewire.compat import diff
from serdewire.settings import Settings
from tests.support import write_json


@pytest.fixture
def findings(here):
    def compare(old, new, **options):
        settings = Settings(schemas=(write_json(here / "new.json", new),), **options)
        return diff(settings, [write_json(here / "old.json", old)]).findings

    return compare
