"""Running `mjreplay` in the test's own process."""

from click.testing import CliRunner

from replay.cli import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
