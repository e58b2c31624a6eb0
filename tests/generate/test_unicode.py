"""Output does not depend on the Unicode tables of the Python that writes it."""

import ast
import sys
import unicodedata

import pytest

from serdewire.emit import literals
from serdewire.lower import characters, names
from serdewire.runtime.errors import printable, show
from tests.support import root, snapshot, struct, write_json

HEART = "\U0001fa77"  # New in Unicode 15.
HIDDEN = "\x1b\x7f\x85\xad\u061c\u200b\u202e\u2066\u2028\u3164\ufeff\U000e0041"


# The expected names are those that str's own methods give in Python 3.11.
@pytest.mark.parametrize(
    ("text", "field", "member", "type_name"),
    [
        (HEART, "u1fa77", "U1FA77", "U1fa77"),
        ("\u2764", "heavy_black_heart", "HEAVY_BLACK_HEART", "HeavyBlackHeart"),
        ("a\U00031350b", "a_b", "A_B", "AB"),  # A new letter.
        ("A\U0001e030b", "a_b", "A_B", "AB"),  # One that normalises to an old letter.
        ("A\u30fbb\u200dc", "a_b_c", "A_B_C", "ABC"),  # Newly allowed in identifiers.
        ("\u019bx", "\u019bx", "\u019bX", "Type\u019bx"),  # Its capital is new.
        ("\u0295\u03a3", "\u0295\u03c2", "\u0295\u03a3", "Type\u0295\u03a3"),
        ("\ufb01 \xdf", "fi_\xdf", "FI_SS", "FiSS"),
    ],
    ids=ascii,
)
def test_names_are_those_of_unicode_14(text, field, member, type_name):
    found = names.snake(text), names.shout(text), names.type_name(text)
    assert found == (field, member, type_name)


@pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="needs Unicode 14")
def test_the_table_is_that_of_unicode_14():
    for character in map(
        chr, [*range(0x32000), *range(0xE0000, 0xE0200), sys.maxunicode]
    ):
        assert characters.is_assigned(character) == (
            unicodedata.category(character) != "Cn"
        )


def test_every_control_format_and_separator_character_is_escaped():
    kinds = {"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"}
    every = map(chr, [*range(0x1E000), *range(0xE0000, 0xE0200)])
    text = "".join(c for c in every if unicodedata.category(c) in kinds)
    assert printable(text).isascii() and printable(text).isprintable()


def test_messages_show_a_new_character_and_source_escapes_it():
    assert show(f"\xe9{HEART}\u202e") == f'"\xe9{HEART}\\u202e"'
    assert literals.string(f"\xe9{HEART}\ufe0f") == '"\xe9\\U0001fa77\\ufe0f"'
    assert literals.docstring(f"a {HEART}", 0) == '"""a \\U0001fa77"""'
    assert ast.literal_eval(literals.string(f'\\"{HIDDEN}\n')) == f'\\"{HIDDEN}\n'


def test_no_file_holds_a_hidden_character(cli, here):
    text = f"a{HIDDEN.replace(chr(0x3164), '')}b"  # U+3164 may stand in a Python name.
    field = {"description": text + HIDDEN, "type": "string", "default": text}
    schema = root(struct({text: field, "tag": {"const": text}}, ["tag"]))
    write_json(here / "s.json", schema | {"description": HIDDEN})
    assert cli("export", "s.json", "--out", "out").status == 0
    for name, data in snapshot(here / "out").items():
        assert set(HIDDEN).isdisjoint(data.decode()), name


def test_enum_values_and_tags_are_escaped(cli, here):
    fields = {"kind": {"enum": ["a\u202e", "b"]}, "tag": {"const": HEART}}
    write_json(here / "s.json", root(struct(fields)))
    assert cli("generate", "s.json", "--out", "wire").status == 0
    assert all(data.isascii() for name, data in snapshot(here / "wire").items())
