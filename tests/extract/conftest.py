import pytest

from serdewire.extract import running
from tests.extract.recordings import RecordedCrates, recorded_answers


@pytest.fixture
def without_cargo(monkeypatch):
    """Extract from the recordings."""
    monkeypatch.setattr(running, "Crates", RecordedCrates)
    monkeypatch.setattr(running, "answering", recorded_answers)
