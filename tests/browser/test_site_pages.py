"""What holds for every page: it is accessible, fits a phone, and keeps users' text as text."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits_width
from tests.support.pages import every_status, record, stored
from tests.support.service import serving

MARKUP = "</textarea></title>\"'><i id=injected>{{7*7}}%(x)s{y}"


@pytest.mark.parametrize(
    ("path", "language"),
    [
        ("/", "en"),
        ("{game}", "zh"),
        ("{game}/hands/2/edit", "en"),
        ("/library", "zh"),
        ("/rules", "en"),
        ("{job}", "zh"),
        ("/nowhere", "en"),
    ],
)
def test_a_page_is_accessible_and_fits_a_phone(new_page, make_app, path, language):
    app = make_app(inline_hands=5, worker=False)
    client = app.test_client()
    game = stored(client, every_status(), public="true")
    job = stored(client, record(copies=6))
    page = new_page(locale=language, allow=[404] if path == "/nowhere" else [])
    with serving(app) as server:
        page.goto(server + path.format(game=game, job=job))
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(page)
        page.set_viewport_size(PHONE)
        assert_fits_width(page)
        page.close()


def test_names_and_titles_stay_text_and_inside_the_page(new_page, server, client):
    long_name = "W" * 200
    players = {"E": MARKUP, "S": long_name}
    log = record(title=MARKUP + long_name, id=MARKUP, players=players, rules={"name": MARKUP})
    unreadable = record(deal={"E": MARKUP})
    game = stored(client, log + b"\n" + unreadable, name="<i id=injected>.json", public="true")
    saved = [{"name": MARKUP, "rules": "mcr", "set": [f"name={json.dumps(MARKUP)}"]}]
    page = new_page(viewport=PHONE)
    page.goto(server)
    page.evaluate("saved => localStorage['mjreplay.rules'] = saved", json.dumps(saved))

    for path in ("/", game, f"{game}/hands/1/edit", f"{game}/hands/2/edit", "/library", "/rules"):
        page.goto(server + path)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("#injected")).to_have_count(0)
        assert_fits_width(page)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
