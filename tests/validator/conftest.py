import pytest

from serdewire.lower.catalogs import load_catalog
from serdewire.runtime import Validator, native
from tests.support import write_json


class Engines:
    """One schema's validator, with and without jsonschema-rs."""

    def __init__(self, catalog):
        self.catalog = catalog
        self.default = Validator(lambda: catalog.bundle)
        self.pure = Validator(lambda: catalog.bundle)

    def violations(self, data, name="Root"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(native, "load", lambda *_, **__: None)
            found = self.pure.violations(name, data)
        assert self.default.violations(name, data) == found, data
        return found

    def accept(self, data, name="Root"):
        return not self.violations(data, name)


@pytest.fixture
def engines(tmp_path):
    """Build both engines for a schema, whose type is called Root."""

    def build(schema):
        titled = schema | {"title": "Root"} if isinstance(schema, dict) else schema
        return Engines(load_catalog([write_json(tmp_path / "Root.json", titled)]))

    return build
