"""Schemas in YAML 1.2. The expected values follow the specification's core schema."""

import json
import subprocess

import pytest

from serdewire.common.yaml_text import single_document
from serdewire.errors import SerdewireError
from serdewire.lower.catalogs import load_catalog
from serdewire.schemas.files import schema_files
from tests.support import TEXT, root, write_json

ORDER = """\
title: Order
type: object
properties:
  from: &address
    type: object
    properties:
      country: {enum: [NO, SE]}
  to: *address
  count:
    type: integer
"""
BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
OTHERS = {
    "ci.yml": "name: CI\non: [push]\njobs: {test: {runs-on: ubuntu}}\n",
    "compose.yaml": "services:\n  db: {image: postgres}\n",
    "pipelines.yml": "definitions:\n  caches: {}\npipelines: {}\n",
    "secret.yaml": "kind: Secret\ntype: Opaque\n---\nkind: Pod\n",
    "field.yaml": "name: age\ntype: integer\n",
    "stack.yaml": "Resources:\n  Name: !Ref Other\n",
    "chart.yaml": "openapi: 3.0.0\ninfo:\n  title: {{ .Values.title }}\n",
    "swagger.yaml": "swagger: '2.0'\ndefinitions: {Id: {type: string}}\n",
    "broken.yaml": "type: [\n",
    "empty.yaml": "",
    "list.yaml": "- type: object\n",
    "notes.yaml": "title: Notes\ndescription: Some notes.\n",
    "root.yaml": "title: Root\ntype: integer\n",  # root.json is beside it.
}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (
            "[NO, on, y, 2027-01-01, 1:30, 1_000, 0b1, =]",
            ["NO", "on", "y", "2027-01-01", "1:30", "1_000", "0b1", "="],
        ),
        (
            "[~, Null, TRUE, 012, 0o17, 0xF, 1e3, -.5, '1', !!str 1, !!float 1]",
            [None, None, True, 12, 15, 15, 1000.0, -0.5, "1", "1", 1.0],
        ),
        (
            "{200: a, true: b, 1.10: c, null: d, '<<': e}",
            {"200": "a", "true": "b", "1.10": "c", "null": "d", "<<": "e"},
        ),
        (
            "a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}",
            {"a": {"x": 1, "y": 2}, "b": {"y": 3, "x": 1}},
        ),
        ('%YAML 1.2\n---\n"\\ud83d\\ude00"\n---\n', "\U0001f600"),
        ("a: |\n  1\nb:\n", {"a": "1\n", "b": None}),
    ],
    ids=range(6),
)
def test_values(text, value):
    assert json.dumps(single_document(text, "a.yaml").value) == json.dumps(value)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("a: 1\nb: 2\na: 3", "3: the key 'a' repeats line 1"),
        ("200: a\n'200': b", "2: the key '200' repeats"),
        ("a:\n  b: .inf", "2: JSON has no number"),
        ("a: 1e999", "1: JSON has no number"),
        ("a: !!python/name:os.getcwd x", "1: the tag !!python/name"),
        ("a: !!int x", "1: .* is not a !!int"),
        ("a: 1\n---\nb: 2", "3: a second YAML document"),
        ("a: 1\n[b]: 2", "2: a key must be a scalar"),
        ("a: &a [*a]", "1: .* inside its own anchor"),
        ("a: *b", "1: .* has no anchor"),
        ("a:\n\tb: 2", "2: .* line 2 has a tab"),
        ("a:\xa01\nb: 2", "2: .* line 1 has a no-break space"),
        ("a: 1\n b: 2", "2: invalid YAML"),
        ("a: 1\nb: \0", "2: .* U\\+0000"),
        ('a: "\\ud83d"', "1: .* surrogate"),
        ('a: "\\UFFFFFFFF"', "1: invalid YAML"),
        ("%YAML 1.1\n---\na: NO", "2: only YAML 1.2"),
        ("- " * 200, "1: nested more than"),
        (BOMB, r"\d+: aliases expand"),
        ("# nothing", " holds no YAML document"),
    ],
    ids=range(20),
)
def test_errors_name_the_line(text, error):
    with pytest.raises(SerdewireError, match=f"^a.yaml:{error}"):
        single_document(text, "a.yaml")


def test_each_use_of_an_anchor_is_a_schema_of_its_own(here):
    (here / "order.yaml").write_text(ORDER)
    write_json(here / "order.serde.json", {"/properties/to": {"unknown_keys": "deny"}})
    catalog = load_catalog([here])
    denies = [catalog[name].struct.denies_unknown for name in ("OrderFrom", "OrderTo")]
    assert denies == [False, True]
    assert catalog["OrderToCountry"].shape.values == ("NO", "SE")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("minimum: few", "order.yaml:11#/properties/count/minimum: not a valid"),
        ("$ref: '#/none'", "order.yaml:11#/properties/count/$ref: "),
        ("x-serde: {skip_serializing_if: empty}", "order.yaml:9#/properties/count: "),
        ("maximun: 1", "order.yaml:9#/properties/count: 'maximun' is ignored"),
    ],
    ids=["metaschema", "reference", "lowering", "warning"],
)
def test_faults_in_a_schema_name_the_line(here, line, message):
    (here / "order.yaml").write_text(f"{ORDER}    {line}\n")
    try:
        [said] = load_catalog([here]).notices
    except SerdewireError as error:
        said = error
    assert str(said).startswith(message)


def test_other_yaml_in_a_folder_is_passed_over(here):
    write_json(here / "root.json", root(TEXT))
    for name, text in (OTHERS | {"order.yml": ORDER}).items():
        (here / name).write_text(text)
    (here / "latin.yaml").write_bytes(b"type: caf\xe9")
    assert [path.name for path in schema_files([here])] == ["order.yml", "root.json"]


def test_a_broken_schema_in_a_folder_is_not_passed_over(here):
    (here / "order.yaml").write_text(f"{ORDER}  count: {{}}\n")
    with pytest.raises(SerdewireError, match="order.yaml:11: the key 'count' repeats"):
        load_catalog([here])


def test_diff_finds_yaml_in_git_and_gives_the_line(cli, here):
    (here / "s").mkdir()
    (here / "s/order.yaml").write_text(ORDER)
    (here / "s/ci.yml").write_text(OTHERS["ci.yml"])
    identity = "-c user.name=A -c user.email=a@example.invalid"
    for words in ("init -q", "add .", f"{identity} commit -q -m One"):
        subprocess.run(["git", *words.split()], check=True)
    (here / "s/order.yaml").write_text(ORDER.replace("integer", "string"))
    done = cli("diff", "s", "--against", "HEAD", "--format", "github")
    assert done.status == 1 and "file=s/order.yaml,line=9" in done.out


def test_validate_takes_each_document_as_a_record(cli, here):
    (here / "order.yaml").write_text(ORDER)
    records = [
        "to: {country: NO}",
        "to: {}\ncount: few",
        "- count: 1\n- count: 2",
        "a: [",
    ]
    (here / "log.yml").write_text("\n---\n".join(records))
    done = cli("validate", "log.yml", "--schema", "order.yaml", "--format", "json")
    result = json.loads(done.out)
    assert done.status == 1 and result["valid"] == 3
    problems = [(p["line"], p["pointer"], p["kind"]) for p in result["problems"]]
    assert problems == [(4, "/count", "refused"), (9, "", "malformed")]
