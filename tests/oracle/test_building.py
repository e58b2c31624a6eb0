"""The testee is built as the service is. Each test uses real cargo on tiny crates."""

import shutil
import subprocess

import pytest

from serdewire.conform import conform
from serdewire.errors import SerdewireError
from serdewire.rust import write_program
from serdewire.settings import load_settings
from tests.support import TEXT, snapshot, struct, write_json

pytestmark = pytest.mark.rust

MAIN = 'fn main() { print!("{}", wire::WORD); }'
SERDE = 'serde = { version = "1", features = ["derive"] }\n'
DERIVE = "#[derive(serde::Serialize, serde::Deserialize)]"


def crate(folder, code, manifest="", version="0.1.0", source="lib.rs", name=None):
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / "src" / source).write_text(code)
    package = f'name = "{name or folder.name}"\nversion = "{version}"\nedition = "2021"'
    (folder / "Cargo.toml").write_text(f"[package]\n{package}\n{manifest}")
    return folder


def word(text):
    return f'pub const WORD: &str = "{text}";'


def commit(folder, text):
    crate(folder, word(text))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in ("init -qb main", "add .", "commit -qm change"):
        subprocess.run([*git, *command.split()], cwd=folder, check=True)
    return f'{{ git = "{folder.as_uri()}", branch = "main" }}'


def printed(here, dependency=None):
    """Build and run a program around the crate `wire`, which must stay untouched."""
    before = snapshot(here)
    crates = {"wire": dependency or {"path": str(here / "wire")}}
    program = write_program(MAIN, crates).build()
    assert snapshot(here) == before
    return subprocess.check_output([program], text=True)


def test_a_patch(here):
    crate(here / "fork", word("patched"), version="1.0.99", name="itoa")
    patch = '[patch.crates-io]\nitoa = { path = "../fork" }'
    crate(here / "wire", "pub use itoa::WORD;", f'[dependencies]\nitoa = "1"\n{patch}')
    assert printed(here) == "patched"


def test_a_replacement(here):
    source = commit(here / "words", "published")
    crate(here / "fork", word("replaced"), name="words")
    manifest = f"[dependencies]\nwords = {source}\n[replace]\n"
    manifest += f'"{(here / "words").as_uri()}#words:0.1.0" = {{ path = "../fork" }}'
    crate(here / "wire", "pub use words::WORD;", manifest)
    assert printed(here) == "replaced"


def test_a_branch_is_followed_unless_the_lock_file_pins_it(here):
    source = commit(here / "words", "first")
    crate(here / "wire", "pub use words::WORD;", f"[dependencies]\nwords = {source}")
    direct = {"git": (here / "words").as_uri(), "branch": "main", "package": "words"}
    assert (printed(here), printed(here, direct)) == ("first", "first")
    commit(here / "words", "second")
    assert (printed(here), printed(here, direct)) == ("second", "second")
    subprocess.run(["cargo", "update", "-q"], cwd=here / "wire", check=True)
    commit(here / "words", "third")
    assert printed(here) == "second"
    subprocess.run(["cargo", "update", "-q"], cwd=here / "wire", check=True)
    assert printed(here) == "third"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("dependencies", "on"),
        ("dev-dependencies", "off"),
        ("build-dependencies", "off"),
    ],
)
def test_a_feature_that_another_member_turns_on(here, table, expected):
    (here / "Cargo.toml").write_text(
        '[workspace]\nmembers = ["wire", "server"]\nresolver = "2"'
    )
    code = 'pub const WORD: &str = if cfg!(feature = "x") { "on" } else { "off" };'
    crate(here / "wire", code, "[features]\nx = []")
    uses = f'[{table}]\nwire = {{ path = "../wire", features = ["x"] }}'
    crate(here / "server", "this is never compiled", uses, source="main.rs")
    assert printed(here) == expected


def test_the_crates_cargo_settings(here):
    crate(here / "wire", 'pub const WORD: &str = env!("CHOSEN");')
    (here / "wire/.cargo").mkdir()
    (here / "wire/.cargo/config.toml").write_text('[env]\nCHOSEN = "configured"')
    assert printed(here) == "configured"


def test_the_crates_toolchain_file(here, monkeypatch):
    if not shutil.which("rustup"):
        pytest.skip("only rustup reads toolchain files")
    monkeypatch.delenv("RUSTUP_TOOLCHAIN", raising=False)
    crate(here / "wire", word("built"))
    (here / "wire/rust-toolchain.toml").write_text(
        '[toolchain]\npath = "/no/such/rust"'
    )
    with pytest.raises(SerdewireError, match="/no/such/rust"):
        printed(here)


def gate(here, code, schemas, manifest="", settings="", cases=200):
    crate(here / "wire", code, f"[dependencies]\n{SERDE}{manifest}")
    write_json(here / "s.json", {"$defs": schemas})
    types = "".join(f'{name} = "wire::{name}"\n' for name in schemas)
    (here / "serdewire.toml").write_text(
        f'schemas = ["s.json"]\n{settings}\n[conform]\ncases = {cases}\n'
        f'dependencies.wire.path = "wire"\n[conform.types]\n{types}'
    )
    return conform(load_settings())


def causes(mismatches):
    return {(m.type, m.difference.cause) for m in mismatches}


def test_preserve_order_from_another_member(here):
    (here / "Cargo.toml").write_text('[workspace]\nmembers = ["wire", "server"]')
    uses = (
        '[dependencies]\nserde_json = { version = "1", features = ["preserve_order"] }'
    )
    crate(here / "server", "fn main() {}", uses, source="main.rs")
    project = (
        here,
        "pub type Bag = serde_json::Map<String, serde_json::Value>;",
        {"Bag": {"type": "object", "additionalProperties": True}},
        'serde_json = "1"',
    )
    assert causes(gate(*project).mismatches) == {("Bag", "map-order")}
    assert gate(*project, "preserve_order = true").passed
    crate(here / "server", "fn main() {}", source="main.rs")
    assert not gate(*project, "preserve_order = true").passed


@pytest.mark.parametrize(
    ("serde_json", "notes"),
    [
        ('{ version = "1", features = ["float_roundtrip"] }', []),
        ('"1"', ["float-parser"]),
        ('"=1.0.140"', ["float-parser", "float-exponent"]),
    ],
)
def test_floats_differ_only_where_the_width_is_wrong(here, serde_json, notes):
    single, double = (
        {"type": "array", "items": {"type": "number", "format": name}}
        for name in ("float", "double")
    )
    types = {"F32": "f32", "F64": "f64", "Narrower": "f32", "Wider": "f64"}
    code = "".join(f"pub type {name} = Vec<{rust}>;" for name, rust in types.items())
    schemas = {"F32": single, "F64": double, "Narrower": double, "Wider": single}
    report = gate(here, code, schemas, f"serde_json = {serde_json}", cases=2000)
    assert [note.difference.cause for note in report.notes] == notes
    assert {m.type for m in report.mismatches} == {"Narrower", "Wider"}


def test_a_panic_and_a_field_that_is_never_written(here):
    code = f"""
    {DERIVE} pub struct Login {{ user: String, #[serde(skip_serializing)] password: String }}
    {DERIVE} #[serde(from = "String")] pub struct Name(String);
    impl From<String> for Name {{
        fn from(text: String) -> Self {{ assert!(!text.is_empty(), "empty"); Name(text) }}
    }}"""
    schemas = {"Login": struct({"user": TEXT, "password": TEXT}), "Name": TEXT}
    broken = [m for m in gate(here, code, schemas).mismatches if m.breaks_traffic]
    assert {(m.written_by, m.input) for m in broken} == {
        ("testee", '{"user":""}'),
        ("python", '""'),
    }
    assert "panicked: empty" in {m.testee.error for m in broken}
