"""The files of an upload, and their pieces."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import IO, NamedTuple

from replay import formats
from replay.formats import Piece
from replay.limits import DEFAULT_LIMITS
from replay.record import describe
from replay.verdict import Json, Verdict
from scoring.errors import InputError
from scoring.messages import ENGLISH, Language, Message


class Source(NamedTuple):
    name: str | None
    stream: IO[bytes]
    """Seekable."""


class Quota(NamedTuple):
    inline_hands: int = 1_000
    """An upload with more hands becomes a job."""
    max_hands: int = 500_000
    max_queued_jobs: int = 50


class NothingReadableError(InputError):
    """Says why the upload's first hand or file could not be read."""

    def __init__(self, verdicts: Sequence[Verdict]) -> None:
        # A limit also cuts a hand short, but it is the limit that the sender needs to hear of.
        verdicts = sorted(
            verdicts, key=lambda each: not (each.error and each.error.code == "limit")
        )
        self.verdicts = verdicts
        if not verdicts or not (cause := verdicts[0].error):
            super().__init__(Message("Choose a file or paste a log."), code="empty")
            return
        message = Message("Nothing could be read. {cause}", cause=_Cause(verdicts[0], cause))
        super().__init__(message, code="limit" if cause.code == "limit" else "unreadable")

    def to_json(self, language: Language = ENGLISH) -> Json:
        hands = [verdict.to_json(language) for verdict in self.verdicts]
        first = hands[0]["error"] if hands else {}
        return {**first, **super().to_json(language), "hands": hands}


class _Cause:
    def __init__(self, verdict: Verdict, error: InputError) -> None:
        self._place, self._error = verdict.place, error

    def render(self, language: Language = ENGLISH) -> str:
        return describe(self._place, self._error, language)

    __str__ = render


def pasted(text: str, name: str | None = None) -> Source:
    return Source(name, io.BytesIO(text.encode(errors="replace")))


def pieces_of(sources: Sequence[Source], max_hands: int) -> Iterator[Piece]:
    """From the start of each file, however often this is called."""
    sizes = [source.stream.seek(0, io.SEEK_END) or 1 for source in sources]
    total, count = sum(sizes), 0
    for (name, stream), size in zip(sources, sizes, strict=True):
        stream.seek(0)
        # The files share one allowance, or many small archives would multiply it.
        share = DEFAULT_LIMITS.inflated_size * size // total
        for piece in formats.split(stream, name, replace(DEFAULT_LIMITS, inflated_size=share)):
            count += 1
            if count > max_hands:
                message = Message(
                    "The upload has more than the limit of {most} hands.", most=f"{max_hands:,}"
                )
                raise InputError(message, code="limit")
            yield piece
