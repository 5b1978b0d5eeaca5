"""A real Chromium, whose pages fail their test on a console error or an outside request."""

import shutil
from urllib.parse import urlsplit

import pytest

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 768}
_PATIENCE_MS = 30_000
_PROBLEMS = pytest.StashKey()
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("Browser tests need Chromium, and there is none on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Checked before any teardown, since a server that stops makes its open pages log errors."""
    result = yield
    assert not item.stash.get(_PROBLEMS, [])
    return result


@pytest.fixture
def new_page(browser, request):
    """Opens a page with cookies and storage of its own; options are those of `new_context`.

    Chromium logs an error for a 4xx answer too, so a test names those it expects: `allow=[422]`.
    """
    contexts, problems = [], request.node.stash.setdefault(_PROBLEMS, [])

    def open_page(*, allow=(), **options):
        def check_message(message):
            expected = any(f"status of {status}" in message.text for status in allow)
            if message.type == "error" and not expected:
                problems.append(f"console: {message.text} ({message.location['url']})")

        def check_request(request):
            if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
                problems.append(f"outside request: {request.url}")

        context = browser.new_context(**{"viewport": LAPTOP, "locale": "en-GB", **options})
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.on("console", check_message)
        context.on("request", check_request)
        context.on("weberror", lambda error: problems.append(f"uncaught: {error.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


def assert_accessible(page):
    """axe finds nothing serious or critical in the page as it stands, in either theme."""
    from axe_playwright_python.sync_playwright import Axe

    # Only contrast depends on the theme. Preloading would fetch style sheets against the CSP.
    options = {"resultTypes": ["violations"], "preload": False}
    page.evaluate(Axe().axe_script)
    found = []
    for theme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=theme)
        results = page.evaluate("options => axe.run(options)", options | only)
        found += [
            f"{theme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in results["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
    assert not found, "\n".join(found)


def assert_fits_width(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
