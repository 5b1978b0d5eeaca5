"""The charts in a real browser, and the way from a figure to its replay."""

import re

import pytest

from tests.support.browser import PHONE, assert_accessible, assert_fits_width
from tests.support.collection import collection, upload


@pytest.fixture
def game(client):
    return upload(client, collection(), public="true", title="Club night")


def test_a_figure_leads_to_its_replay(page, server, game):
    page.goto(f"{server}/stats")
    row = page.locator("#outcomes [data-figure='silver-lining']")
    assert "2 of 8" in row.inner_text()
    # 25.0% (7.1% to 59.1%) can be read off the drawing.
    assert page.locator("#outcomes .axis text").last.text_content() == "80%"
    whole = row.locator("svg").bounding_box()["width"] / 0.8
    whisker = row.locator(".whisker").first.evaluate("line => line.getBBox().width")
    assert row.locator(".bar").bounding_box()["width"] / whole == pytest.approx(0.25, abs=0.005)
    assert whisker / whole == pytest.approx(0.591 - 0.071, abs=0.005)
    assert_accessible(page)

    column = page.locator("#values").get_by_role("link", name="Wins worth 120–159: 40.0%")
    column.focus()
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Wins worth 120–159").wait_for()
    assert_accessible(page)

    page.get_by_role("link", name="Club night · Hand 2").click()
    page.wait_for_url(re.compile(rf"/games/{game['id']}/replay\?.*hand=2"))
    page.get_by_text(re.compile(r"Cy.* wins|South.* wins")).locator("visible=true").first.wait_for()


def test_comparing_rules_and_choosing_hands_on_a_phone(new_page, server, game):
    page = new_page(viewport=PHONE)
    page.goto(f"{server}/stats?game={game['id']}")
    assert_fits_width(page)
    page.get_by_role("link", name="Bo", exact=True).click()
    assert "3 of 8" in page.locator(".headline[data-figure='player-wins:Bo']").inner_text()
    page.get_by_label("Rules", exact=True).select_option(label="Zung Jung · 1 hand")
    page.get_by_role("button", name="Show").click()
    page.locator(".headline[data-figure='player-wins:Bo']", has_text="1 of 1").wait_for()

    page.get_by_label("When several players claim a win").select_option("set-value")
    page.get_by_role("button", name="Compare").click()
    change = page.locator(".change", has_text="Hand 13")
    change.wait_for()
    assert [text.split()[0] for text in change.locator(".winner").all_inner_texts()] == [
        "+30",
        "+45",
    ]
    assert_fits_width(page)
    assert_accessible(page)
