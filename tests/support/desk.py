"""Queries for the desk's pages, and reading what they answer."""

import html
import re

THREE_CLAIMS = {
    "from": "S",
    "tile": "5m",
    "W": "win",
    "W-hand": "34m456789p123s77z",
    "N": "win",
    "N-hand": "55m111222333s66z",
    "E": "win",
    "E-hand": "5m123789p456s222z",
}
"""West completes a chow, North a pung and East a pair."""


def words_in(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def answer_of(response):
    assert response.status_code == 200, fault_of(response)
    return words_in(re.search(r'<section id="answer".*?</section>', response.text, re.S)[0])


def fault_of(response):
    """The field that the error stands at, and its words."""
    assert response.status_code == 422
    field, message = re.search(r'id="fault"[^>]*data-field="(.*?)">(.*?)<', response.text).groups()
    return field, html.unescape(message)


def link_to(response, words):
    links = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', response.text, re.S)
    return next(html.unescape(href) for href, inner in links if words in words_in(inner))
