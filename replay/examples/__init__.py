"""Constructed hands that show what the referee does."""

from importlib.resources import files
from typing import Final, NamedTuple

from scoring.messages import Message


class Example(NamedTuple):
    id: str
    title: Message
    summary: Message

    @property
    def file_name(self) -> str:
        return f"{self.id}.json"

    def read_bytes(self) -> bytes:
        return files(__name__).joinpath(self.file_name).read_bytes()


EXAMPLES: Final = (
    Example(
        "silver-lining",
        Message("A Silver Lining on the second reveal"),
        Message("Three tiles lie face down as the wall runs out. The second completes a flush."),
    ),
    Example(
        "three-way-claim",
        Message("Three claims to win on one tile"),
        Message("Two of the hands tie for best, so the next link of the chain decides."),
    ),
    Example(
        "still-face-down",
        Message("A win with tiles still face down"),
        Message("West wins in ordinary play, and the concealed tiles are shown afterwards."),
    ),
    Example(
        "illegal-concealment",
        Message("The last discard, concealed"),
        Message("West hides the one discard that has to be face up, and the referee stops there."),
    ),
)
