import pytest

from tests.extract import recordings


@pytest.fixture
def without_cargo():
    with recordings.without_cargo():
        yield
