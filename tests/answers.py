"""What a generated package makes of an input."""

import base64


def input_of(case):
    return case["input"] if "input" in case else base64.b64decode(case["input_b64"])


def answer(package, name, text):
    """Return an input decoded and encoded again, or None if decoding refuses it."""
    codec = getattr(package.codecs, name)
    try:
        return codec.to_json(codec.from_json(text))
    except package.DecodeError:
        return None
