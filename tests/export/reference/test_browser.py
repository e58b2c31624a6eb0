"""The page in Chromium, opened from a file."""

import shutil

import pytest

from tests.export.reference.reading import LONG

pytestmark = pytest.mark.browser

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
DESK, PHONE, LANDSCAPE = (1280, 800), (390, 844), (844, 390)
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
