"""The summary, and the markdown format."""

import json

import pytest
from markdown_it import MarkdownIt

from tests.support import BYTE, TEXT, ref, root, struct, write_json


@pytest.fixture
def run(cli, here):
    def compare(old, new, *words):
        write_json(here / "old.json", old)
        write_json(here / "new.json", new)
        return cli("diff", "old.json", "new.json", *words)

    return compare


def two_holders(number, **more):
    holder = struct({"n": number})
    text = ref("Gone") if more else TEXT
    return root(struct({"a": ref("A"), "t": text}), A=holder, B=holder, **more)


CHANGE = two_holders(BYTE, Gone=TEXT), two_holders(BYTE | {"maximum": 9})


def test_the_report_opens_with_a_summary(run):
    lines = run(*CHANGE).out.splitlines()
    assert lines[:4] == [
        "Summary",
        "  2 failing (wire, backward: old data, new reader)",
        "    A, B: the old writer's range is 0 to 255, the new reader's 0 to 9",
        "  1 not failing: 1 type-removed",
    ]
    assert "  also reaches: Root" in lines
    assert lines[-1] == "Failed: 3 findings, 2 failing the build."


def test_json_lists_the_types(run):
    first = json.loads(run(*CHANGE, "--format", "json").out)["findings"][0]
    assert (first["type"], first["holders"], first["types"]) == (
        "A",
        ["A"],
        ["A", "Root"],
    )


def test_markdown_keeps_users_text_as_text(run, here):
    key = "``a` <b>x</b> [y](z) @me #1 | *c*"
    reason = "see <img src=x> @team www.example.com `x\n# heading ![a](b) _c_ &amp;"
    waiver = f'rule = "field-dropped"\nreason = {json.dumps(reason)}'
    (here / "serdewire.toml").write_text(f"[[diff.waivers]]\n{waiver}")
    done = run(
        root(struct({key: TEXT})), root(struct({"a": BYTE})), "--format", "markdown"
    )
    assert done.status == 1
    tokens = MarkdownIt().parse(done.out)
    inline = [child for token in tokens for child in token.children or ()]
    assert {t.type for t in inline} == {
        "text",
        "code_inline",
        "strong_open",
        "strong_close",
    }
    assert sum(token.type == "heading_open" for token in tokens) == 3
    assert json.dumps(key) in [t.content for t in inline if t.type == "code_inline"]
    plain = "".join(t.content for t in inline if t.type == "text")
    assert (
        "Waived: see" in plain and not set("@#<[&_") & set(plain) and "www" not in plain
    )
