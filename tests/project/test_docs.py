"""The examples of the manual, run as a reader would run them."""

import re
import shutil
import subprocess
import sys
from dataclasses import fields

import pytest

from serdewire.cli import group
from serdewire.compat import RULES
from serdewire.conform.judging.causes import CAUSES
from serdewire.settings import ConformSettings, DiffSettings, ExtractSettings, Settings
from tests.benchmarks.chart import chart
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def with_examples():
    for page in PAGES:
        text = page.read_text("utf-8")
        if BLOCK.search(text):
            marks = (
                [pytest.mark.rust]
                if re.search(r"\$ (cargo|serdewire extract)", text)
                else []
            )
            yield pytest.param(text, id=page.name, marks=marks)


@pytest.mark.parametrize("text", list(with_examples()))
def test_examples(here, text):
    shutil.copytree(ROOT / "schema", here / "schema")
    for language, name, body in BLOCK.findall(text):
        if name:
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).write_text(body, "utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", body], check=True)
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, *shown = step.splitlines()
                done = subprocess.run(
                    command, shell=True, capture_output=True, text=True
                )
                assert done.returncode in (0, 1 if shown else 0), done.stderr
                assert [
                    line for line in shown if line not in done.stdout
                ] == [], done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        headings = re.findall(
            r"^#+ (.*)",
            (page.parent / (target or page.name)).read_text("utf-8"),
            re.MULTILINE,
        )
        assert not anchor or anchor in [
            heading.lower().replace(" ", "-") for heading in headings
        ]


def test_the_chart_shows_the_table():
    assert text_of("codecs.svg") == chart()


def test_every_rule_cause_option_and_setting_is_in_the_manual():
    for rule, (kind, meaning) in RULES.items():
        assert f"| `{rule}` | {kind} | {meaning} |" in text_of("compatibility.md")
    assert [
        cause for cause in CAUSES if f"`{cause}`" not in text_of("conformance.md")
    ] == []
    wanted = [
        flag
        for c in group.commands.values()
        for p in c.params
        for flag in p.opts
        if flag[0] == "-"
    ]
    for prefix, cls in (
        ("", Settings),
        ("conform.", ConformSettings),
        ("diff.", DiffSettings),
        ("extract.", ExtractSettings),
    ):
        wanted += [
            f"`{prefix}{f.name}"
            for f in fields(cls)
            if f.name not in ("file", "folder")
        ]
    assert [word for word in wanted if word not in text_of("commands.md")] == []
