"""The page as a file: its links, and that users' text stays text."""

import json
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from tests.export.reference.reading import LIBRARY, MARKUP
from tests.support import read_json


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [given[attribute] for _, given in self.tags if attribute in given]


@pytest.fixture(scope="module")
def page(library):
    return Page(library.read_text("utf-8"))


def test_markup_stays_text_and_nothing_is_loaded(page):
    tags = [tag for tag, _ in page.tags]
    assert tags.count("script") == 1 and not {"img", "b", "link"} & set(tags)
    assert MARKUP.replace("`", "") in page.text and MARKUP in page.text
    assert page.values("src") == []


def test_each_type_has_its_name_as_its_address(page):
    sections = {given["id"] for tag, given in page.tags if tag == "section"}
    assert sections > {*LIBRARY["$defs"], "EventLent"}


def test_every_link_leads_somewhere(page, library):
    ids, links = page.values("id"), set(page.values("href"))
    assert len(ids) == len(set(ids))
    assert {unquote(link[1:]) for link in links if link[0] == "#"} <= set(ids)
    files = [link.partition("#") for link in links if link[0] != "#"]
    for path, _, pointer in files:
        file = library.parent / unquote(path)
        assert file.is_file()
        if pointer:
            resource = DRAFT202012.create_resource(read_json(file))
            assert (
                Registry().resolver_with_root(resource).lookup(f"#{pointer}").contents
            )


def test_a_type_links_to_its_own_schema_and_cases(library):
    section = library.read_text("utf-8").split('<section id="Author">')[1]
    page = Page(section.partition("</section>")[0])
    schema, cases = [link for link in page.values("href") if link[0] != "#"]
    assert read_json(library.parent / schema)["title"] == "Author"
    lines = (library.parent / cases).read_text("utf-8").splitlines()
    assert {json.loads(line)["type"] for line in lines} == {"Author"}
    assert "Made up." in page.text
