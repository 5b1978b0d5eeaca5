"""CSV whose cells stay text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Final

_NOT_TEXT: Final = re.compile(
    r"\s*(?:[-=+@＝＋－＠]|[\d\s.,:/%$€£¥()eE+-]*\d[\d\s.,:/%$€£¥()+-]*$|(?:true|false)\s*$)|[\t\r\n]",
    re.IGNORECASE,
)
"""What a spreadsheet would take for a formula, a number, a date or a truth value."""


def csv_lines(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    # Without the byte order mark, Excel garbles Chinese names.
    yield "\ufeff" + ",".join(headings) + "\r\n"
    for row in rows:
        line = io.StringIO()
        # Quoted, or a spreadsheet that splits at semicolons would find a formula inside a name.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, row))
        yield line.getvalue()


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.match(value) else value
