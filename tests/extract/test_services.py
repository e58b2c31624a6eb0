"""Workspaces and binaries, from `extract` to `check`."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import read_json, snapshot

pytestmark = pytest.mark.rust
SERVICE = Path(__file__).with_name("service")
SERDE = 'serde = { version = "1", features = ["derive"] }\n'
DERIVE = "#[derive(serde::Serialize, serde::Deserialize)]"
CLIENT = """
import http.client
import sys

from shop_wire import Currency, Listing, Money, NewOrder, Order, codecs


def call(path: str, body: str | None = None) -> bytes:
    connection = http.client.HTTPConnection(sys.argv[1], timeout=30)
    headers = {"Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, body, headers)
    return connection.getresponse().read()


new = NewOrder(unit_price=Money(cents=250, currency=Currency.EUR), quantity=3)
order = Order.from_json(call("/orders", new.to_json()))
total: Money = order.total
assert total == Money(cents=750, currency=Currency.EUR)
assert Listing.from_json(call("/orders")).page.items == [order]
problem = codecs.Problem.from_json(call("/orders/7"))
print(type(problem).__name__, codecs.Problem.to_json(problem))
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def manifest(name, more=SERDE):
    package = f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n'
    return f"{package}[dependencies]\n{more}"


def gated(here):
    return tomllib.loads((here / "serdewire.toml").read_text())["conform"]["types"]


def test_a_typed_client_talks_to_an_axum_service(cli, here):
    shop = shutil.copytree(SERVICE, here / "shop")
    before = snapshot(shop)
    assert cli("extract", "shop").status == cli("sync").status == 0
    assert cli("check").status == 0 and snapshot(shop) == before
    assert {
        "Money": "domain::Money",
        "NewOrder": "api::routes::orders::NewOrder",
        "PageOfOrder": "domain::Page<api::routes::orders::Order>",
    }.items() <= gated(here).items()
    assert "Store" not in read_json(here / "schema/shop.json")["$defs"]
    (here / "client.py").write_text(CLIENT)
    subprocess.run([sys.executable, "-m", "mypy", "--strict", "client.py"], check=True)
    # With these options, cargo finds axum compiled already.
    version = subprocess.check_output(["cargo", "-vV"], text=True)
    host = version.partition("host: ")[2].split()[0]
    run = ["cargo", "run", "--quiet", "--package=api", f"--target={host}"]
    run += ["--config=profile.dev.debug=false"]
    with subprocess.Popen(run, cwd=shop, stdout=subprocess.PIPE, text=True) as server:
        try:
            client = [sys.executable, "client.py", server.stdout.readline().strip()]
            printed = subprocess.check_output(client, text=True)
        finally:
            server.kill()
    assert printed == 'ProblemNoSuchOrder {"error":"no_such_order","id":7}\n'


def test_a_binary_is_followed_through_its_changes(cli, here):
    main = f"""#![deny(warnings)]
mod inner {{ {DERIVE} struct Job {{ id: u8 }} }}
{DERIVE} struct Old;
const _: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../notes.txt"));
fn main() {{}}
fn handle() {{ {DERIVE} struct Reply; }}
fn deserialize() {{ {DERIVE} struct Helper; }}
const _: &str = env!("FROM_THE_SCRIPT");
"""
    script = 'fn main() { println!("cargo:rustc-env=FROM_THE_SCRIPT=1") }'
    files = {"jobs/Cargo.toml": manifest("jobs"), "jobs/src/main.rs": main}
    write(here, {**files, "jobs/build.rs": script, "notes.txt": ""})
    done = cli("extract", "jobs")
    assert done.status == 0 and "Helper" not in done.err
    assert "warning: jobs/src/main.rs:6: Reply is left out" in done.err
    assert gated(here) == {"Job": "jobs::inner::Job", "Old": "jobs::Old"}
    write(here, {"jobs/src/main.rs": main.replace("Old", "New")})
    stale = cli("check")
    assert stale.status == 1 and stale.out.endswith("Run `serdewire sync`.\n")
    assert "no longer in the schema: Old" in cli("sync").out
    checked = cli("check")
    assert (
        checked.status == 0 and "2 of 2 types checked" in checked.out.splitlines()[-1]
    )
    write(here, {"jobs/src/main.rs": main.replace("main() {", "main() { 1u8")})
    before, broken = snapshot(here), cli("sync")
    assert (broken.status, snapshot(here)) == (2, before)
    assert f"--> {here}/jobs/src/main.rs:5:" in broken.err


def test_a_package_at_the_top_with_binaries_and_members(cli, here):
    top = manifest(
        "app", SERDE + '[features]\nextra = []\n[workspace]\nmembers = ["job"]'
    )
    extra = f'#[cfg(feature = "extra")] {DERIVE} pub struct Extra;'
    main = f"""
mod page {{ {DERIVE} pub(crate) struct Page<T> {{ pub item: T }} }}
mod user {{ {DERIVE} struct User(app::Id); {DERIVE} struct Users(crate::page::Page<User>); }}
{DERIVE} struct Id(String);
fn main() {{}}"""
    write(
        here,
        {
            "Cargo.toml": top,
            "src/lib.rs": f"{DERIVE} pub struct Id(u8); {extra}",
            "src/main.rs": main,
            "job/Cargo.toml": manifest("job"),
            "job/src/main.rs": f"{DERIVE} struct Job; fn main() {{}}",
        },
    )
    assert cli("extract", ".", "--features", "extra").status == 0
    assert {
        "Id": "app::Id",
        "AppBinId": "app_bin::Id",
        "Extra": "app::Extra",
        "Job": "job::Job",
        "PageOfUser": "app_bin::page::Page<app_bin::user::User>",
    }.items() <= gated(here).items()
    gate = cli("conform", "--cases", "5")
    assert gate.status == 0, gate.out
    assert cli("extract", ".", "--package", "job").status == 0
    settings = tomllib.loads((here / "serdewire.toml").read_text())["conform"]
    assert (list(settings["dependencies"]), list(settings["types"])) == (
        ["job"],
        ["Job"],
    )


def test_a_binary_with_a_dependency_on_a_git_branch(cli, here):
    source = f"{DERIVE} pub struct Id(u8);"
    write(here / "ids", {"Cargo.toml": manifest("ids"), "src/lib.rs": source})
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for words in (["init", "-qb", "next"], ["add", "."], ["commit", "-qm", "Add"]):
        subprocess.run([*git, *words], cwd=here / "ids", check=True)
    ids = f'other = {{ package = "ids", git = "{here.as_uri()}/ids", branch = "next" }}'
    main = f"{DERIVE} struct Job(other::Id); fn main() {{}}"
    write(
        here / "job", {"Cargo.toml": manifest("job", SERDE + ids), "src/main.rs": main}
    )
    assert cli("extract", "job").status == 0
    assert set(read_json(here / "schema/job.json")["$defs"]) == {"Id", "Job"}


def test_settings_that_name_no_members_keep_to_their_library(cli, here):
    write(
        here,
        {
            "Cargo.toml": manifest("app"),
            "src/lib.rs": f"{DERIVE} pub struct Id(u8);",
            "src/main.rs": 'compile_error!("never read");',
            "serdewire.toml": '[extract]\ncrate = "."\n',
        },
    )
    assert cli("extract", ".").status == 0 and gated(here) == {"Id": "app::Id"}


@pytest.mark.parametrize(
    "words, cause",
    [
        (["--package", "tols"], "has no member 'tols'; did you mean 'tools'?"),
        ([], "type that serialises or deserialises"),
    ],
)
def test_a_bad_workspace(cli, here, words, cause):
    files = {"tools/Cargo.toml": manifest("tools", ""), "tools/src/main.rs": ""}
    write(here, {"Cargo.toml": '[workspace]\nmembers = ["tools"]', **files})
    before, done = snapshot(here), cli("extract", ".", *words)
    assert (done.status, snapshot(here)) == (2, before) and cause in done.err
