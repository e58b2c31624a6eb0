import pytest

from tests.client.tickets import SCHEMA


@pytest.fixture(scope="package")
def wire(bindings):
    return bindings(SCHEMA)
