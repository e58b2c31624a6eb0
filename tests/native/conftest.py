import pytest

import agent_wire


@pytest.fixture(autouse=True)
def _needs_the_core(request):
    """Without the core, a comparison with Python would pass and prove nothing."""
    if request.node.get_closest_marker("native"):
        is_used = agent_wire.codecs.PeerMessageHoldFrame.is_native
        assert is_used, "the native core is not in use; run `make test-native`"
