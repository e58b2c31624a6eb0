"""Reading the reference as its readers do, and a schema that has a little of everything."""

import html
import re

from serdewire.export import reference
from serdewire.lower.catalogs import load_and_lower
from serdewire.settings import Settings
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, struct

MARKUP = '</script><script>document.title="run"</script><img src=x> `<b>` &amp; {{ 1 }}'
LONG = "AnUncommonlyLongName" * 4


def plain(markup):
    """Return the text of some HTML, with its code in backticks."""
    marked = re.sub(r"</?code[^>]*>", "`", str(markup))
    return html.unescape(re.sub(r"<[^>]+>", "", marked))


def read(path, **options):
    """Return the catalog of a schema file, and the page's entries by name."""
    schemas, catalog = load_and_lower([path], Settings(**options))
    entries = reference.entries(catalog, {}, links={}, schemas=schemas)
    return catalog, {entry.name: entry for entry in entries}


def said(advice):
    return " ".join([f"{advice.verdict}.", *map(plain, advice.details)])


def tagged(tag, /, **fields):
    return struct({"kind": {"const": tag}, **fields})


LIBRARY = {
    "$defs": {
        "ArchivedBook": struct({"book": ref("Book")}),
        "Author": struct({"name": TEXT, "bookCount": BYTE}),
        "Loan": struct({"from": TEXT, "loanId": TEXT, "due_date": TEXT, "2nd": TEXT}),
        "Book": struct(
            {f"line{n}": MAYBE_TEXT for n in range(30)}
            | {"author": ref("Author"), "isbn": TEXT},
            ["author"],
        ),
        "BookShelf": struct({"books": {"type": "array", "items": ref("Book")}}),
        "Event": {
            "oneOf": [
                tagged("lent", borrower=TEXT, **{f"note{n}": TEXT for n in range(30)}),
                tagged("lost", **{LONG: BYTE}),
            ]
        },
        "Größe": {"enum": ["a b", "50%", LONG]},
        LONG: struct(
            {
                LONG: ref(LONG) | {"deprecated": True, "description": LONG * 2},
                "code": TEXT | {"pattern": f"^{LONG}$", "default": LONG},
            },
            [],
            examples=[{"code": LONG}],
        ),
        "Marked": struct(
            {MARKUP: {"description": MARKUP, "enum": [MARKUP, "b"], "default": MARKUP}},
            [],
            description=MARKUP,
            dependentRequired={MARKUP: [MARKUP + "2"]},
        ),
        "MarkedUnion": {"oneOf": [tagged(MARKUP), *map(tagged, "abcde")]},
    }
}
