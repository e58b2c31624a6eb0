"""Running other teams' code generators on an export, by the commands in its README."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from urllib.parse import unquote

from serdewire.lower.names import words
from tests.support import read_json, read_lines

LOCKS = Path(__file__).with_name("locks")
MAIN = """
fn main() {
    for line in std::io::stdin().lines() {
        let (name, text): (String, String) = serde_json::from_str(&line.unwrap()).unwrap();
        let error = match name.as_str() {
            ARMS
            _ => unreachable!(),
        };
        println!("{}", serde_json::json!(error.map(|error| error.to_string())));
    }
}
"""


def readme_blocks(export, heading):
    """Return the code blocks of one section of the README, by their language."""
    section = (export / "README.md").read_text("utf-8").split(f"\n## {heading}\n")[1]
    return dict(re.findall(r"```(\w+)\n(.*?)```", section.split("\n## ")[0], re.DOTALL))


def run(command, folder, check=True, **options):
    environment = os.environ | {
        "CARGO_PROFILE_DEV_DEBUG": "0",
        "CARGO_INCREMENTAL": "0",
    }
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        **options,
    )
    assert not (check and done.returncode), done.stdout + done.stderr
    return done.stdout


def cases_of(export):
    """Return the cases, each with the file and the pointer that the manifest gives."""
    types, cases = read_json(export / "manifest.json")["types"], []
    for case in read_lines(export / "cases.jsonl"):
        file, pointer = map(unquote, types[case["type"]]["schema"].split("#"))
        cases.append(case | {"file": file, "pointer": pointer})
    return cases


def install_from_npm(project, command):
    shutil.copy(LOCKS / "npm.json", project / "package-lock.json")
    (project / "package.json").write_text("{}")
    run(f"{command} --no-audit --no-fund", project)


def tsc_errors(export, project, statements):
    """Return what the README's tsc says of each statement, or None where it is content."""
    check = readme_blocks(export, "TypeScript")["sh"].splitlines()[-1]
    check += " --skipDefaultLibCheck"  # TypeScript's own files take most of the time.
    (project / "cases.ts").write_text("\n".join(statements), "utf-8")
    errors = [None] * len(statements)
    for message in re.findall(r"^\S.*", run(check, project, check=False), re.MULTILINE):
        place = re.match(r"cases\.ts\((\d+),", message)
        assert place, message
        errors[int(place[1]) - 1] = message
    return errors


def json2ts_errors(export, project, cases):
    """Return why json-schema-to-typescript's types refuse each case's input, or None."""
    shutil.copytree(export / "schemas", project / "schemas")
    packages = "json-schema-to-typescript@16.0.0 typescript@5.9.3"
    install_from_npm(project, f"npm install --save-dev --save-exact {packages}")
    options = "--input 'schemas/*.schema.json' --output types --unreachableDefinitions"
    run(f"npx json2ts {options}", project)
    schemas = {file: read_json(export / file) for file in {c["file"] for c in cases}}
    lines = []
    for number, case in enumerate(cases):
        schema = schemas[case["file"]]
        schema = schema["$defs"][case["type"]] if case["pointer"] else schema
        title = schema.get("title") if isinstance(schema, dict) else None
        name = "".join(w[0].upper() + w[1:] for w in words(title or case["type"]))
        module = f"./types/{Path(case['file']).stem}.js"
        value = json.dumps(json.loads(case["input"]))
        lines.append(f'const case{number}: import("{module}").{name} = {value};')
    return tsc_errors(export, project, lines)


def typify_errors(export, project, cases):
    """Return why typify's types refuse each case's input, or None where they read it."""
    run("cargo init --vcs none --name typify-reader", project)
    shutil.copytree(export / "schemas", project / "schemas")
    blocks = readme_blocks(export, "Rust")
    run(f"set -e\n{blocks['sh']}", project)
    _pin_crates(project)
    files, source = sorted({case["file"] for case in cases}), ""
    for number, file in enumerate(files):
        module = blocks["rust"].replace("mod wire", f"mod wire{number}")
        source += re.sub('"schemas/.*"', f'"{file}"', module)
    arms = [
        f'"{name}" => serde_json::from_str::<wire{files.index(file)}::'
        f'{"".join(map(str.capitalize, words(name)))}>(&text).err(),'
        for name, file in {case["type"]: case["file"] for case in cases}.items()
    ]
    source += MAIN.replace("ARMS", "\n".join(arms))
    (project / "src/main.rs").write_text(source, "utf-8")
    lines = "".join(json.dumps([c["type"], c["input"]]) + "\n" for c in cases)
    answers = run("cargo run --quiet", project, input=lines)
    return list(map(json.loads, answers.splitlines()))


def _pin_crates(project):
    """Write a lock file from our names and versions, and the source that cargo names."""
    run("cargo generate-lockfile", project)
    lock = project / "Cargo.lock"
    packages = tomllib.loads(lock.read_text())["package"]
    source = next(package["source"] for package in packages if "source" in package)
    entries = [
        f'[[package]]\nname = "{name}"\nversion = "{version}"\nsource = "{source}"\n'
        for name, version in map(
            str.split, (LOCKS / "cargo.txt").read_text().splitlines()
        )
    ]
    lock.write_text("version = 3\n" + "".join(entries))
