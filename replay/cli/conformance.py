"""`mjreplay conformance`."""

import json
from collections.abc import Iterator

import click

from replay import formats
from replay.cli.options import output_option
from replay.cli.terminal import write_lines
from replay.conformance import suite


@click.command("conformance")
@click.option("--schema", is_flag=True, help="Write the JSON Schema of a record instead.")
@output_option
def command(schema: bool, output: str) -> None:
    """Write legal and illegal records with their expected verdicts, a case a line."""
    lines = [json.dumps(formats.record_schema(), indent=2) + "\n"] if schema else _cases()
    write_lines(output, lines)


def _cases() -> Iterator[str]:
    for name, about, entry, expect in suite():
        record = json.loads("".join(formats.write_json([entry])))
        yield json.dumps({"name": name, "about": about, "record": record, "expect": expect}) + "\n"
