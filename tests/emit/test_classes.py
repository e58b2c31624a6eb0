"""Generated classes as people use them, whatever the schema calls things."""

import dataclasses
import json
import pickle
import typing
from pathlib import Path

import pytest

from tests.linting import assert_clean, run_tool
from tests.support import BYTE, MAYBE_TEXT, TEXT, ZOO, ref, root, struct

NAMES = [
    *(
        "from",
        "class",
        "None",
        "str",
        "list",
        "int",
        "type",
        "self",
        "extra",
        "to_json",
    ),
    *(
        "validate",
        "mro",
        "_private",
        "__init__",
        "userName",
        "user_name",
        "user-name",
        "",
    ),
    *(
        "ﬁle",
        "file",
        "1st",
        "a b",
        'q"uote',
        "back\\slash",
        "new\nline",
        "日本語",
        "😀",
    ),
    *(
        "typing",
        "dataclasses",
        "models",
        "v",
        "value",
        "key",
        "out",
        "depth",
        "x" * 130,
    ),
]
HOSTILE = '"""\nimport os; os.abort() # \\\r\u2028\x00\x1b[31m {{ 1 }} \'\'\' \\N{x} "'


@pytest.fixture(scope="module")
def awkward(bindings):
    documented = {"description": HOSTILE, "title": HOSTILE}
    variants = [
        struct({"t": {"const": name}}) | documented for name in (HOSTILE, "a", "A")
    ]
    types = (
        "Any",
        "Union",
        "Literal",
        "Json",
        "Model",
        "Codec",
        "UNSET",
        "str",
        "Shortcut",
    )
    return bindings(
        root(
            struct(
                {name: TEXT | documented for name in NAMES},
                additionalProperties=True,
                description=HOSTILE,
            ),
            Words={"enum": [*NAMES, HOSTILE], **documented},
            Tagged={"oneOf": variants},
            Plain=struct({name: BYTE for name in NAMES if name.isidentifier()}),
            Defaulted=struct(
                {
                    "a": TEXT | {"default": HOSTILE},
                    "b": {"type": "number", "default": 1e21},
                },
                [],
            ),
            **{
                name: struct({"next": {"type": "array", "items": ref(name)}})
                for name in types
            },
        )
    )


def test_any_property_name_works(awkward):
    data = {name: str(index) for index, name in enumerate(NAMES)}
    value = awkward.Root.from_json(json.dumps(data))
    assert list(value.to_dict().items()) == list(data.items())
    assert (value.from_, value.user_name, value.file) == (
        "0",
        data["user_name"],
        data["file"],
    )
    assert pickle.loads(pickle.dumps(value)) == dataclasses.replace(value)


def test_users_text_stays_text(awkward):
    assert "os.abort()" in awkward.Root.__doc__
    assert awkward.Defaulted().a == HOSTILE
    assert [member.value for member in awkward.Words] == [*NAMES, HOSTILE]
    for name in awkward.codecs.NAMES:
        codec = getattr(awkward.codecs, name)
        for text in awkward.fixtures.valid(name):
            assert codec.to_json(codec.from_json(text)) == text


@pytest.mark.slow
def test_awkward_names_give_clean_code(awkward):
    assert_clean(awkward)


@pytest.mark.slow
def test_match_over_a_union_is_exhaustive(bindings):
    zoo = bindings(ZOO / "schemas/deserialize.json")
    folder = Path(zoo.__file__).parent.parent
    arms = [
        f"        case z.{cls.__name__}():\n            pass\n"
        for cls in typing.get_args(zoo.Command)
    ]
    head = f"import typing\nimport {zoo.__name__} as z\ndef f(text: str) -> None:\n"
    head += "    match value := z.codecs.Command.from_json(text):\n"
    tail = "        case _:\n            typing.assert_never(value)\n"
    (folder / "whole.py").write_text(head + "".join(arms) + tail)
    (folder / "part.py").write_text(head + "".join(arms[1:]) + tail)
    assert_clean(zoo, "whole.py")
    assert (
        '"CommandStop"; expected "Never"'
        in run_tool(folder, "mypy", "--strict", "part.py").stdout
    )
    assert zoo.codecs.Command.from_json('{"Whisper":"x"}') == zoo.CommandWhisper(
        value="x"
    )
    assert zoo.CommandWhisper(value="x") != zoo.CommandSay(value="x")


def test_tags_are_no_arguments_and_defaults_are_not_shared(bindings):
    tags = {"type": "array", "items": TEXT, "default": ["a"]}
    package = bindings(
        root(
            struct(
                {"kind": {"const": "job"}, "tags": tags, "note": MAYBE_TEXT}, ["kind"]
            )
        )
    )
    package.Root().tags.append("b")
    package.Root.from_json('{"kind":"job"}').tags.append("c")
    assert package.Root().to_json() == '{"kind":"job","tags":["a"],"note":null}'
    with pytest.raises(TypeError):
        package.Root(kind="job")


@pytest.mark.parametrize("padding", [0, 20_000])
def test_nesting_stops_where_serde_stops(bindings, padding):
    link = {"anyOf": [{"$ref": "#"}, {"type": "null"}]}
    package = bindings(root(struct({"pad": TEXT, "next": link})))

    def chain(levels):
        first = '{"pad":"' + "x" * padding + '","next":'
        return first + '{"pad":"","next":' * (levels - 1) + "null" + "}" * levels

    for _ in range(2):  # A codec that has met a large value takes another way.
        deepest = package.Root.from_json(chain(127))
        assert deepest.to_json() == chain(127)
        with pytest.raises(package.DecodeError, match="127 levels"):
            package.Root.from_json(chain(128))
        with pytest.raises(package.EncodeError, match="127 levels"):
            package.Root(pad="", next=deepest).to_json()
    deepest.next = deepest
    with pytest.raises(package.EncodeError):
        deepest.to_json()


def test_the_validator_reaches_as_deep_as_serde(bindings):
    inner = struct(
        {"t": {"const": "not"}, "e": {"anyOf": [{"$ref": "#"}, {"type": "null"}]}}
    )
    codec = bindings(
        root({"oneOf": [struct({"t": {"const": "lit"}}), inner]})
    ).codecs.Root
    for leaf, count in (({"t": "lit"}, 0), ({"t": 1}, 1)):
        for _ in range(126):
            leaf = {"t": "not", "e": leaf}
        assert [v.path for v in codec.validate(leaf)] == ["/e" * 126 + "/t"] * count


@pytest.mark.slow
def test_a_lone_type_with_odd_docs_and_defaults_gives_clean_code(bindings):
    grid = BYTE
    for _ in range(5):
        grid = {"type": "array", "items": grid, "minItems": 32, "maxItems": 32}
    skipped = {"x-serde": {"skip_serializing_if": "default"}}
    properties = {
        "a": {"default": {"k": [1, 2]}, "description": '"'},
        "b": {"type": "number", "default": 0.5, "description": "Kinds:\n  - a\n  - b"}
        | skipped,
        "c": {"enum": ["x", "y"], "default": "x"} | skipped,
        "grid": grid,
    }
    package = bindings(
        root(struct(properties, [], description="Use:\n\n    let x = 1;"))
    )
    assert package.Root(b=0.5).to_json() == '{"a":{"k":[1,2]}}'
    assert Path(package.models.__file__).stat().st_size < 10_000
    assert_clean(package)


def test_a_long_list_is_written_like_a_short_one(bindings):
    items = {"type": "array", "items": struct({"n": {"type": "number"}})}
    package = bindings(root(struct({"items": items})))
    text = (
        '{"items":[' + ",".join(f'{{"n":{n}.5}}' for n in range(200)) + ',{"n":1e+21}]}'
    )
    value = package.Root.from_json(text)
    assert value.to_json() == text
    value.items[150].n = "many"
    with pytest.raises(package.EncodeError, match="/items/150/n"):
        value.to_json()


def test_the_fullest_fixture_of_a_wide_recursive_type_stays_small(bindings):
    package = bindings(root(struct({f"f{n}": {"$ref": "#"} for n in range(150)}, [])))
    assert max(map(len, package.fixtures.valid("Root"))) < 20_000


def test_a_default_is_what_the_decoder_makes_of_it(bindings):
    inner = struct({"a": BYTE | {"default": 1, "x-serde": {"alias": ["b"]}}}, [])
    outer = struct({"i": ref("Inner") | {"default": {"b": 5}}}, [])
    package = bindings(root(outer, Inner=inner))
    assert package.Root() == package.Root.from_json("{}")
    assert package.Root().i == package.Inner(a=5)
