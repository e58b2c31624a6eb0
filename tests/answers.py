"""What a generated package makes of an input, by each of its ways."""

import base64
import importlib
from collections import Counter


def input_of(case):
    return case["input"] if "input" in case else base64.b64decode(case["input_b64"])


class Answers:
    """Also tries the shortcuts afresh on each input, since they rest after a miss."""

    def __init__(self, package):
        self._package = package
        self._runtime = importlib.import_module(f"{package.__name__}._runtime")
        self._names = {}
        if self._runtime.native.HAS_MSGSPEC:
            self._names = importlib.import_module(
                f"{package.__name__}._shortcuts"
            ).SHORTCUTS
        self.shortcuts = Counter()

    @property
    def used_shortcuts(self):
        return (
            not self._names or min(self.shortcuts["read"], self.shortcuts["write"]) > 0
        )

    def of(self, name, text):
        """Return the output, or None for a refusal."""
        codec = getattr(self._package.codecs, name)
        try:
            value = codec.from_json(text)
            output = codec.to_json(value)
        except self._package.DecodeError:
            value = output = None
        if name in self._names:
            shortcuts = self._runtime.shortcuts
            if (quick := shortcuts.reader(name, lambda _: None)(text)) is not None:
                assert repr(quick) == repr(value), text
                self.shortcuts["read"] += 1
            if output and (written := shortcuts.writer(name, lambda _: None)(value)):
                assert written.decode() == output
                self.shortcuts["write"] += 1
        return output
