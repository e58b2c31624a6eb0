"""The ``hostname`` format: RFC 1123, and IDNA 2008 for labels that begin with xn--.

Python's Unicode tables change with its version, so this uses the frozen tables of
Unicode 3.2 that every version carries. A character added since then is let through.
"""

from __future__ import annotations

import re
from unicodedata import ucd_3_2_0 as unicode

_LABEL = re.compile(r"[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?")
_LONGEST = 253
_ALLOWED_CATEGORIES = ("Ll", "Lm", "Lo", "Mc", "Mn", "Nd", "Cn")
_VIRAMA = 9  # A combining class.

# These are the exceptions of RFC 5892, and modifiers that have since become letters.
_ALLOWED = re.compile("[\\-\u02b9-\u02ec\u06fd\u06fe\u0f0b\u3007]")
_REFUSED = re.compile("[\u0640\u07fa\u302e\u302f\u3031-\u3035\u303b]")

# Its appendix A allows these characters only in some company.
_CONTEXTUAL = "\xb7\u0375\u05f3\u05f4\u30fb\u200c\u200d"
_JAPANESE = "\u3005-\u3007\u3041-\u30fa\u30fd-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_OUT_OF_CONTEXT = re.compile(
    "(?<!l)\xb7|\xb7(?!l)"
    "|\u0375(?![\u0370-\u03ff\u1f00-\u1fff])"
    "|(?<![\u0591-\u05f4])[\u05f3\u05f4]"
    f"|^(?!.*[{_JAPANESE}]).*\u30fb"
    "|^(?=.*[\u0660-\u0669]).*[\u06f0-\u06f9]"
)


def is_hostname(text: str) -> bool:
    return len(text) <= _LONGEST and all(map(_is_label, text.split(".")))


def _is_label(label: str) -> bool:
    if not _LABEL.fullmatch(label):
        return False
    if not label.lower().startswith("xn--"):
        return True
    encoded = label[4:].lower().encode()
    try:
        decoded = encoded.decode("punycode")
    except UnicodeError:
        return False
    return decoded.encode("punycode") == encoded and _is_unicode_label(decoded)


def _is_unicode_label(label: str) -> bool:
    directions = set(map(unicode.bidirectional, label))
    return (
        label[2:4] != "--"
        and label.strip("-") == label
        and unicode.normalize("NFKC", label) == label
        and not unicode.category(label[0]).startswith("M")
        and not ("L" in directions and directions & {"R", "AL", "AN"})
        and not (_REFUSED.search(label) or _OUT_OF_CONTEXT.search(label))
        and all(map(_is_allowed, label))
        and all(
            _may_join(label, at.start()) for at in re.finditer("[\u200c\u200d]", label)
        )
    )


def _is_allowed(character: str) -> bool:
    return (
        unicode.category(character) in _ALLOWED_CATEGORIES
        or character in _CONTEXTUAL
        or bool(_ALLOWED.match(character))
    )


def _may_join(label: str, index: int) -> bool:
    """A joiner follows a virama. A non-joiner may also part two Arabic letters."""
    if index and unicode.combining(label[index - 1]) == _VIRAMA:
        return True
    before, after = (
        [kind for kind in map(unicode.bidirectional, side) if kind != "NSM"]
        for side in (label[:index], label[index + 1 :])
    )
    return label[index] == "\u200c" and before[-1:] == after[:1] == ["AL"]
