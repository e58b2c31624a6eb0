"""The page in Chromium, opened from a file."""

import json
import shutil

import pytest

from tests.export.reference.reading import LONG

pytestmark = pytest.mark.browser

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
DESK, TABLET, PHONE, LANDSCAPE = (1280, 800), (900, 700), (390, 844), (844, 390)
# Shows each part of the page, and lists what reaches past the window or past its own box.
FIND_OVERFLOW = """() => [...document.querySelectorAll("main > *")].flatMap((part) => {
  location.hash = part.id;
  dispatchEvent(new PopStateEvent("popstate"));
  const width = document.documentElement.clientWidth;
  const isCut = (e) => e.getBoundingClientRect().right > width + 1
    || (e.clientWidth > 0 && e.scrollWidth > e.clientWidth + 1);
  const all = [document.documentElement, part, ...part.querySelectorAll("*")];
  return part.offsetHeight ? all.filter(isCut).map((e) => `${part.id} ${e.tagName}`) : ["unseen"];
})"""

IS_UNCOVERED = """(e) => {
  const box = e.getClientRects()[0];
  return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "These tests need Chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, library):
    """Open the page. It must not fail, break its own policy or ask for anything else."""
    pages, faults = [], []

    def open_page(address="", size=DESK, **options):
        page = browser.new_page(
            viewport={"width": size[0], "height": size[1]}, **options
        )
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda r: r.url == library.as_uri() or faults.append(r.url))
        page.goto(library.as_uri() + address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def shown(page):
    return page.locator("main h2:visible").all_inner_texts()


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    return page.locator("#page-results a > span").all_inner_texts()


def test_the_address_names_the_type_that_is_shown(visit):
    page = visit("#Author")
    search(page, "shelf")
    assert shown(page) == ["Author"]
    page.keyboard.press("Enter")
    assert shown(page) == ["BookShelf"] and page.url.endswith("#BookShelf")
    page.go_back()
    assert shown(page) == ["Author"] and page.title().startswith("Author")
    page.reload()
    assert shown(page) == ["Author"]
    page.go_forward()
    assert shown(page) == ["BookShelf"]
    for pasted, name in [("Gr%C3%B6%C3%9Fe", "Größe"), ("Book.gone", "Book")]:
        page.goto(f"{page.url.partition('#')[0]}#{pasted}")
        assert shown(page) == [name]


def test_an_unknown_address_says_so(visit):
    page = visit("#Gone%")
    assert "no type “Gone%”" in page.get_by_role("alert").inner_text()


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_back_and_reload_keep_the_place(visit, size):
    page = visit("#Book", size)
    link = page.locator('[id="Book.author"] .type a')
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    assert place > 500 and (shown(page), page.evaluate("scrollY")) == (["Author"], 0)
    page.go_back()
    assert (shown(page), page.evaluate("scrollY")) == (["Book"], place)
    page.evaluate("scrollTo(0, 300)")
    page.reload()
    assert (shown(page), page.evaluate("scrollY")) == (["Book"], 300)


def test_search_ranks_marks_and_says_when_nothing_matches(visit):
    page = visit()
    assert search(page, "Book") == ["Book", "BookShelf", "ArchivedBook", "Author"]
    assert page.locator("#page-results small").last.inner_text() == "bookCount"
    assert search(page, "isb") == ["Book"]
    page.keyboard.press("Enter")
    marked = page.locator("main .matched")
    assert marked.inner_text() == "isbn" and page.url.endswith("#Book.isbn")
    assert 0 < marked.bounding_box()["y"] < DESK[1]
    assert search(page, "<b>(") == []
    page.keyboard.press("Enter")
    assert page.get_by_role("status").inner_text() == "Nothing matches “<b>(”."
    assert shown(page) == ["Book"]


def test_the_keyboard(visit):
    page = visit("#Author")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    assert page.locator("#Author :focus").count() == 1 and page.url.endswith("#Author")
    page.keyboard.type("/book")
    assert page.get_by_role("searchbox").input_value() == "book"
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert page.locator(":focus").inner_text() == "BookShelf" == shown(page)[0]
    for key in ("/", "Escape"):
        page.keyboard.press(key)
    assert page.locator("#page-list").is_visible()


@pytest.mark.parametrize("query", ["shelf", "nothing has this"])
def test_tab_never_moves_behind_the_open_list(visit, query):
    page = visit("#Author", TABLET)
    search(page, query)
    assert not page.locator("#Author h2 a").evaluate(IS_UNCOVERED)
    for _ in range(5):
        page.keyboard.press("Tab")
        assert page.locator(":focus").evaluate(IS_UNCOVERED)
    assert page.locator("#Author :focus").count() == 1


@pytest.mark.parametrize(
    ("size", "selector"),
    [
        (TABLET, '[id="Book.author"] .type a'),
        (DESK, '#page-list a[href="#Author"]'),
    ],
)
def test_back_and_reload_keep_the_keyboards_place(visit, size, selector):
    page = visit("#Book", size)
    page.locator(selector).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    assert page.locator("#Author :focus").inner_text() == "JSON Schema"
    page.go_back()
    assert page.locator(f"{selector}:focus").evaluate(IS_UNCOVERED)
    page.go_forward()
    assert page.locator("#Author :focus").inner_text() == "JSON Schema"
    page.reload()
    assert page.locator("#Author :focus").inner_text() == "JSON Schema"


@pytest.mark.parametrize("size", [DESK, TABLET, PHONE, LANDSCAPE])
def test_a_link_to_a_key_shows_what_it_is_in(visit, size):
    for address, headings in [
        ("Book.line20", ["#Book h2 a"]),
        ("Event.lent.note20", ["#Event h2 a", '[id="Event.lent"] h4 a']),
    ]:
        page = visit(f"#{address}", size)
        assert page.evaluate("scrollY") > 500
        for selector in (*headings, f'[id="{address}"] .name'):
            assert page.locator(selector).evaluate(IS_UNCOVERED), selector


def test_search_finds_a_key_however_it_is_pasted(visit):
    page = visit()
    queries = {
        "loanId": ["loan_id", '"loanId"', '"loanId":', "'loanId'", "`loanId`"],
        "from": ["from_", "Loan.from_"],
        "due_date": ["dueDate", "due-date"],
        "2nd": [page.locator('[id="Loan.2nd"] .python code').text_content()],
    }
    for key, spellings in queries.items():
        for query in spellings:
            assert search(page, query)[:1] == ["Loan"], query
            page.keyboard.press("Enter")
            assert page.url.endswith(f"#Loan.{key}"), query
    search(page, "dueDate")
    assert page.locator("#page-results mark").all_inner_texts() == ["due_date"]


def test_the_link_to_a_schema_opens_that_types_own(browser, library):
    page = browser.new_page()
    page.goto(f"{library.as_uri()}#Author")
    page.get_by_role("link", name="JSON Schema").click()
    schema = json.loads(page.locator("pre").inner_text())
    assert (schema["title"], schema["required"]) == ("Author", ["name", "bookCount"])
    page.close()


def test_on_a_phone_the_list_opens_over_the_page(visit):
    page = visit("#Author", PHONE)
    link = page.locator('#page-list a[href="#Event"]')
    assert not link.is_visible()
    page.get_by_role("button", name="Types").click()
    link.click()
    assert shown(page) == ["Event"] and not link.is_visible()
    assert page.locator("#Event").get_by_text("borrower", exact=True).is_visible()


@pytest.mark.parametrize("size", [DESK, PHONE, LANDSCAPE])
def test_nothing_is_cut_off(visit, size):
    page = visit(size=size)
    assert page.evaluate(FIND_OVERFLOW) == []
    assert search(page, LONG)[0] == LONG
    assert page.locator("#page-panel").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_without_javascript_every_type_is_there(visit):
    page = visit("#Event", PHONE, java_script_enabled=False)
    assert {"Author", "Book", "Event"} < set(shown(page))
    assert 0 <= page.locator("#Event h2").bounding_box()["y"] < 100
    assert not page.locator("#page-search").is_visible()
