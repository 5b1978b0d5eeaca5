"""From bytes to text with LF line ends, whatever saved the file."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import Final

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HIGH_RUN: Final = re.compile(rb"[\x80-\xff]+")
_GB_FOUR_BYTES: Final = re.compile(rb"[\x81-\xfe][0-9][\x81-\xfe][0-9]")


def decode_text(data: bytes) -> str:
    """The text of a whole file."""
    return "".join(decode_chunks([data]))


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """The encoding is chosen at the first chunk that is not plain ASCII, however late."""
    decoder = None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for number, chunk in enumerate(chunks):
        if decoder is None:
            name = _wide_encoding(chunk) if number == 0 else None
            if name or not chunk.isascii():
                decoder = codecs.getincrementaldecoder(name or _narrow_encoding(chunk))("replace")
        # Files joined end to end have a byte order mark at each join.
        text = decoder.decode(chunk).replace("\ufeff", "") if decoder else chunk.decode()
        yield newlines.decode(text.replace("\x1a", ""))
    yield newlines.decode("", final=True)


def _wide_encoding(head: bytes) -> str | None:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    if b"\0" not in head:
        return None
    even, odd = head[0:4096:2].count(0), head[1:4096:2].count(0)
    if abs(even - odd) * 8 < min(len(head), 4096):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _narrow_encoding(chunk: bytes) -> str:
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(chunk)
    damaged = text.count("\ufffd") - chunk.count("\ufffd".encode())
    # A few damaged bytes do not make a UTF-8 file anything else.
    if not damaged or damaged * 4 <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    # Western accents stand alone among plain letters; Chinese comes in runs of high bytes.
    runs = _HIGH_RUN.findall(chunk)
    chinese = _GB_FOUR_BYTES.search(chunk) or sum(len(run) > 1 for run in runs) * 2 >= len(runs)
    return "gb18030" if chinese else "cp1252"
