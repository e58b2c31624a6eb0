"""``typescript/types.d.ts``, as ``tsc --strict`` judges it by the commands in the README."""

import json
import re
import shutil

import pytest

from serdewire.export import export, typescript
from serdewire.lower.catalogs import load_catalog
from serdewire.settings import Settings
from tests.export.other_tools import install_from_npm, readme_blocks, tsc_errors
from tests.export.reference.reading import tagged
from tests.export.reference.test_truth import FEATURES, serde
from tests.support import (
    BYTE,
    CODEX,
    DATA,
    MAYBE_TEXT,
    ROOT,
    SERVICES,
    TEXT,
    ZOO,
    needs_shared,
    read_lines,
    ref,
    struct,
    write_json,
)

BIG = {"type": "integer", "format": "uint64"}
CODE = '*/ export const leak: number = "x"; /*\n@ts-nocheck \u2028`${1}`'
SHOP = {
    "x-serde": {"constants": {"LIMIT": {"const": 20}}},
    "$defs": {
        "Ticket": struct(
            {
                "id": BIG | {"description": "Its number."},
                "seats": BYTE,
                "owner": MAYBE_TEXT,
                "note": TEXT | {"deprecated": True},
                "ids": {"type": "array", "items": BIG},
            },
            ["id", "seats", "owner"],
        ),
        "Event": {
            "oneOf": [tagged("sold", ticket=ref("Ticket")), tagged("lost", why=TEXT)]
        },
        "Kept": struct({"n": BYTE}, additionalProperties=TEXT),
        "Empty": struct({}, additionalProperties=False),
        "Level": serde(BYTE, constants={"LOW": {"const": 1}}),
        "Page": serde(
            struct({"items": {"type": "array", "items": ref("T")}}),
            parameters=["T"],
        ),
        "T": {},
        "Record": struct({CODE: {"enum": [CODE, "b"], "description": CODE}}),
    },
}
TICKET = "id: 1, seats: 2, owner: null"
ACCEPTED = [
    f"const _: T.Ticket = {{ {TICKET} }};",
    f'const _: T.Event = {{ kind: "sold", ticket: {{ {TICKET}, note: "" }} }};',
    'const _ = (e: T.Event): string => (e.kind === "lost" ? e.why : e.kind);',
    'const _: T.EventLost = { kind: "lost", why: "" };',
    'const _: T.Kept = { n: 1, other: "x" };',
    "const _: T.Empty = {};",
    "const _: [T.Level.LOW, T.constants.LIMIT] = [1, 20];",
    'const _: T.Page<string> = { items: ["a"] };',
    f"const _: T.Record = {json.dumps({CODE: CODE})};",
]
REFUSED = [
    "const _: T.Ticket = { id: 1, seats: 2 };",
    f"const _: T.Ticket = {{ {TICKET}, note: null }};",
    f'const _: T.Ticket = {{ {TICKET}, ntoe: "" }};',
    "const _ = (ticket: T.Ticket) => ticket.ownr;",
    'const _: T.Event = { kind: "lots", why: "" };',
    'const _: T.Event = { kind: "sold", why: "" };',
    "const _ = (e: T.Event) => e.why;",
    "const _: T.Kept = { n: 1, other: true };",
    "const _: T.Empty = { a: 1 };",
    "const _: T.Level.LOW = 2;",
    "const _: T.Page<string> = { items: [1] };",
]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    export(Settings(schemas=(write_json(folder / "s.json", SHOP),)), folder / "out")
    return folder / "out"


@pytest.fixture(scope="module")
def errors_of(tmp_path_factory, shop):
    """Compile statements, in which ``T`` is the module of an export's types."""
    project = tmp_path_factory.mktemp("project")
    install_from_npm(project, readme_blocks(shop, "TypeScript")["sh"].splitlines()[0])

    def compile_against(folder, statements):
        shutil.copytree(
            folder / "typescript", project / "typescript", dirs_exist_ok=True
        )
        example = readme_blocks(folder, "TypeScript")["ts"]
        (project / "readme.ts").write_text(example, "utf-8")
        head = 'import type * as T from "./typescript/types.js";'
        lines = [head, *(f"{{ {statement} }}" for statement in statements)]
        of_import, *errors = tsc_errors(folder, project, lines)
        assert of_import is None
        return errors

    return compile_against


@pytest.mark.node
def test_tsc_takes_what_the_wire_has_and_refuses_mistakes(shop, errors_of):
    errors = errors_of(shop, ACCEPTED + REFUSED)
    answers = zip(ACCEPTED + REFUSED, errors, strict=True)
    assert [statement for statement, error in answers if error] == REFUSED


def test_comments_have_descriptions_and_mark_each_large_integer(shop):
    text = (shop / "typescript/types.d.ts").read_text("utf-8")
    [ticket] = re.findall(r"^export interface Ticket \{(.*?)^\}", text, re.M | re.S)
    comments = {
        key: doc for doc, key in re.findall(r"(.*?)^  (\w+)\??:", ticket, re.M | re.S)
    }
    rounded = [key for key, doc in comments.items() if "JavaScript may round" in doc]
    assert rounded == ["id", "ids"]
    assert "Its number." in comments["id"] and "@deprecated" in comments["note"]


def test_a_name_that_typescript_reserves_is_changed():
    assert [*map(typescript.type_name, ["string", "String"])] == ["string$", "String"]


def check_cases(folder, errors_of):
    """All that is valid compiles. A missing key, a wrong tag and a misspelt key do not."""
    catalog = load_catalog([folder])
    # A key that goes one way, or has two names, is optional in TypeScript.
    looser = catalog.users_of(catalog.asymmetric)
    accepted, refused = set(), {"missing": set(), "tag": set(), "misspelt": set()}
    for case in read_lines(folder / "cases.jsonl"):
        name = case["type"]
        declaration = catalog[name]

        def typed(value, name=name):
            return f"const _: T.{name} = {json.dumps(value)};"

        if "output" not in case:
            if case["kind"] == "missing" and name not in looser:
                refused["missing"].add(typed(json.loads(case["input"])))
            continue
        value = json.loads(case["output"])
        accepted |= {typed(json.loads(case["input"])), typed(value)}
        if case["kind"] != "smallest":
            continue
        if tag := getattr(declaration.shape, "tag", None):
            refused["tag"].add(typed(value | {tag: "no such variant"}))
        if declaration.struct is declaration.shape and not declaration.struct.extra:
            refused["misspelt"].add(typed(value | {"noSuchKey": 1}))
    statements = sorted(accepted.union(*refused.values()))
    answers = zip(statements, errors_of(folder, statements), strict=True)
    assert [(s, error) for s, error in answers if (s in accepted) == bool(error)] == []
    assert len(accepted) > 50 and all(refused.values())


@pytest.mark.node
@pytest.mark.parametrize(
    "sources",
    [
        (ROOT / "schema", DATA / "zoo.schema.json", "features.json"),
        (ZOO / "schemas/deserialize.json",),
        (SERVICES / "services.json",),
        pytest.param((CODEX,), marks=needs_shared),
    ],
    ids=["own", "zoo", "services", "codex"],
)
def test_tsc_agrees_with_the_cases(here, errors_of, sources):
    write_json(here / "features.json", FEATURES)
    export(Settings(schemas=tuple(here / source for source in sources)), here / "out")
    check_cases(here / "out", errors_of)


@pytest.mark.node
@pytest.mark.rust
@pytest.mark.exhaustive
def test_tsc_agrees_with_the_cases_of_a_published_crate(cli, here, errors_of):
    assert cli("extract", "lsp-types@0.97.0").status == 0
    assert cli("export", "--out", "out").status == 0
    check_cases(here / "out", errors_of)
