"""A package has only the runtime that it can reach, and is pleasant to review."""

import subprocess
from pathlib import Path

import pytest

from serdewire import runtime
from serdewire.emit import runtime_copy
from serdewire.runtime import wire
from serdewire.runtime.formats import FORMATS
from serdewire.runtime.keywords import KEYWORDS
from serdewire.runtime.python_types import LIBRARY_SCALARS
from tests.linting import run_tool
from tests.support import TEXT, ref, root, struct, write_json

PLAIN = root(struct({"hostname": TEXT}))


def runtime_of(package):
    files = Path(package.__file__).with_name("_runtime").glob("*.py")
    return "".join(path.read_text("utf-8") for path in files)


def assert_ruff_and_black_pass(folder, *names):
    for words in (
        ("ruff", "check", "--isolated"),
        ("black", "--check", "--diff", "--fast"),
    ):
        done = run_tool(folder, *words, *names)
        assert done.returncode == 0, (done.stdout + done.stderr)[:3000]


@pytest.mark.parametrize(
    ("definition", "schema", "options"),
    [
        ("def is_hostname", TEXT | {"format": "email"}, {}),
        ("def _unique_items", {"type": "array", "uniqueItems": True}, {}),
        ("def tagged", {"oneOf": [struct({"t": {"const": t}}) for t in "ab"]}, {}),
        ("class Date", TEXT | {"format": "date"}, {"rich_types": True}),
        ("class LosslessCodec", TEXT, {"lossless": True}),
        ("class Uuid", TEXT | {"format": "uuid"}, {"rich_types": True}),
    ],
)
def test_a_feature_comes_only_with_its_use(
    bindings, plain, definition, schema, options
):
    assert definition not in runtime_of(plain)
    assert definition in runtime_of(bindings(root(struct({"a": schema})), **options))


@pytest.fixture(scope="module")
def plain(bindings):
    return bindings(PLAIN)


def test_the_smallest_package_has_all_its_methods(plain):
    value = plain.Root.from_json('{"hostname":"a"}')
    assert value.to_dict() == {"hostname": "a"}
    assert [v.path for v in plain.Root.validate({"hostname": 1})] == ["/hostname"]
    assert plain.fixtures.valid("Root") and plain.fixtures.invalid("Root")


def test_a_format_that_is_copied_is_checked(bindings):
    package = bindings(root(struct({"a": TEXT | {"format": "email"}})))
    assert package.Root.validate({"a": "me@example.com"}) == []
    assert package.Root.validate({"a": "me@-"})[0].path == "/a"


@pytest.mark.slow
def test_each_feature_alone_has_all_that_it_names_and_no_unused_import(here):
    base = "_runtime.PackageCodecs _runtime.Validator bundled.schema "
    uses = [f"wire.{name}" for name in wire.__all__]
    uses += [f"_runtime.{name}" for name in runtime.__all__]
    copies = [runtime_copy.files(base + use, ()) for use in uses]
    for word in [*KEYWORDS, *FORMATS, *LIBRARY_SCALARS, "lossless", "keep_source"]:
        copies.append(runtime_copy.files(base, [word]))
    texts = {text: name for copy in copies for name, text in copy.items()}
    for number, (text, name) in enumerate(texts.items()):
        (here / f"copy{number}/_runtime").mkdir(parents=True)
        (here / f"copy{number}" / name).write_text(text, "utf-8")
    assert_ruff_and_black_pass(here, ".")


def test_a_fresh_package_passes_ruffs_default_rules(bindings):
    many = {f"V{n}": struct({f"k{n}": TEXT}) for n in range(102)}
    properties = {
        "dict": {"type": "object", "default": {}},
        "list": {"type": "array", "default": []},
        "more": {"type": "array", "default": []},
        "code": {"anyOf": [{"const": 1}, {"const": "a"}, {"type": "array"}]},
        "level": {"enum": [1, 2], "x-enumNames": ["Low", "High"]},
        "long": ref("URL"),
    }
    schema = struct(properties, [], additionalProperties=True)
    package = bindings(root(schema, URL={"oneOf": list(map(ref, many))}, **many))
    assert package.Root().more == [] and package.Root().extra == {}
    folder = Path(package.__file__).parent
    assert_ruff_and_black_pass(folder.parent, folder.name, "--exclude=_runtime")


def test_git_is_told_what_is_generated(cli, here):
    cli("generate", write_json(here / "s.json", PLAIN), "--out", "wire")
    subprocess.run(["git", "init", "-q"], check=True)
    files = ["wire/_runtime/codec.py", "wire/_fixtures.json", "wire/models.py"]
    command = ["git", "check-attr", "linguist-generated", *files]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert [line.split()[-1] for line in lines] == ["set", "set", "unspecified"]


def test_a_users_own_gitattributes_stays(cli, here):
    schema, own = write_json(here / "s.json", PLAIN), here / "wire/.gitattributes"
    own.parent.mkdir()
    own.write_text("* -diff\n")
    for flags in ([], ["--check"]):
        assert cli("generate", schema, "--out", "wire", *flags).status == 0
    assert own.read_text() == "* -diff\n"
