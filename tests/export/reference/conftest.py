import pytest

from serdewire.export import export
from serdewire.settings import Settings
from tests.export.reference.reading import LIBRARY, read
from tests.support import root, write_json


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The page of an export of ``LIBRARY``."""
    folder = tmp_path_factory.mktemp("library")
    schema = write_json(folder / "library.json", LIBRARY)
    export(Settings(schemas=(schema,)), folder / "out")
    return folder / "out/index.html"


@pytest.fixture
def described(here):
    """Return the entry of a schema's root type."""

    def describe(schema, definitions=None, **options):
        path = write_json(here / "s.json", root(schema, **definitions or {}))
        return read(path, **options)[1]["Root"]

    return describe
