"""The manual's examples run, and it names everything that is public."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

import replay
import scoring
from replay.cli import main
from replay.rules import parse_toml, preset_names, resolve
from replay.rules.keys import rule_keys
from replay.verdict import CODES
from tests.support.shared import ROOT

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
MANUAL = "\n".join(PAGES.values())


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def _from_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_everything_public_is_documented():
    names = [
        *(f"mjreplay {command}" for command in main.list_commands(None)),
        *(f"`{name}`" for name in (*CODES, *rule_keys(), *preset_names())),
        *(f"`{module.__name__}.{name}" for module in (replay, scoring) for name in module.__all__),
    ]
    assert [name for name in names if name not in MANUAL] == []


def test_every_route_is_documented(client):
    paths = client.get("/api/openapi.json").json["paths"]
    patterns = {path: re.sub(r"\\{\w+\\}", r"[^/ ]+", re.escape(path)) for path in paths}
    assert [path for path, pattern in patterns.items() if not re.search(pattern, MANUAL)] == []


def test_python_examples():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "manual", "", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_command_examples():
    sessions = re.findall(r"^\$ mjreplay ((?:verify|score) .*)\n((?:[^$`].*\n)*)", MANUAL, re.M)
    assert sessions
    for command, output in sessions:
        assert CliRunner().invoke(main, shlex.split(command)).stdout == output


def test_rule_files_load():
    assert [resolve(parse_toml(block)) for block in blocks("toml")]


def test_links_between_pages_lead_somewhere():
    links = [
        path.parent / target
        for path, text in PAGES.items()
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text)
    ]
    assert [link for link in links if not link.exists()] == []
