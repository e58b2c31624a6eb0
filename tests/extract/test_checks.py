"""Reading the attributes of validator, garde and schemars."""

import pytest

from serdewire.extract.rust.expanded import Expanded
from serdewire.extract.rust.syntax import literal_value
from serdewire.extract.translate.checks import checks_of


@pytest.mark.parametrize(
    "attribute, expected",
    [
        ('validate(range(min = -1, message = "a, b"))', [{"minimum": "-1"}]),
        ("garde(range(max = f(1, 2) + 3,))", [{"maximum": "f(1, 2) + 3"}]),
        ('validate(length(max = "crate::MOST"))', [{"maxLength": "crate::MOST"}]),
        ('validate(regex = "CODE")', [{"pattern": "(CODE).to_string()"}]),
        ('validate(regex(path = "*CODE"))', [{"pattern": "(*CODE).to_string()"}]),
        ("garde(pattern(code()))", [{"pattern": "(code()).to_string()"}]),
        ('garde(pattern("a=b"), url)', [{"pattern": '"a=b"'}, {"format": '"uri"'}]),
        ("garde(length(graphemes, max = 1))", [{}]),
        ('validate(must_match(other = "b"), nested)', [{}]),
        ('schemars(rename = "b", with = "u8")', []),
    ],
)
def test_the_keywords_of_an_attribute(attribute, expected):
    source = Expanded("jobs", f"struct Job {{ #[{attribute}] a: u8 }}")
    [field] = source.types["jobs", "Job"].members
    assert [check.keywords for check in checks_of(field.checks)] == expected


@pytest.mark.parametrize(
    "expression, value",
    [
        ("5_000_000_000u64", 5_000_000_000),
        ("- 1.5_f32", -1.5),
        ('r#"a"\\d"#', 'a"\\d'),
        ('"a\\"b"', 'a"b'),
        ("_1", None),
        ("1 + 1", None),
        ('"a".repeat(2) + "b"', None),
    ],
)
def test_literals(expression, value):
    assert literal_value(expression) == value
