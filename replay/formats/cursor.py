"""A window that slides over a file's text, so that memory does not grow with the file."""

import re
from collections.abc import Iterator
from typing import Final

from replay.limits import Limits
from scoring.errors import InputError

WINDOW: Final = 1 << 17
_SPACE: Final = re.compile(r"\s*")


class Cursor:
    """`text[at:]` is what has been read and not yet taken. It starts on line `line`."""

    __slots__ = ("_chunks", "at", "ended", "failure", "limits", "line", "text")

    def __init__(self, chunks: Iterator[str], limits: Limits, line: int = 1) -> None:
        self._chunks = chunks
        self.limits = limits
        self.text = ""
        self.at = 0
        self.line = line
        self.ended = False
        self.failure: InputError | None = None
        """Why the text ended early. What came before it is still read."""

    def fill(self, size: int = WINDOW) -> None:
        """Have `size` characters ahead, or all that are left."""
        ahead = len(self.text) - self.at
        if self.ended or ahead >= size:
            return
        parts = [self.text[self.at :]] if ahead else []
        try:
            while ahead < size:
                if chunk := next(self._chunks):
                    parts.append(chunk)
                    ahead += len(chunk)
        except StopIteration:
            self.ended = True
        except InputError as error:
            self.ended, self.failure = True, error
        self.text, self.at = "".join(parts), 0

    def widen(self) -> bool:
        """Look twice as far ahead. False if there is no more text."""
        if self.ended:
            return False
        ahead = len(self.text) - self.at
        if ahead > self.limits.hand_size:
            raise self.limits.refusal("hand_size")
        self.fill(max(2 * ahead, WINDOW))
        return True

    def take(self, end: int) -> str:
        if end - self.at > self.limits.hand_size:
            raise self.limits.refusal("hand_size")
        taken = self.text[self.at : end]
        self.at = end
        if "\n" in taken:
            self.line += taken.count("\n")
        return taken

    def take_until(self, pattern: re.Pattern[str]) -> str:
        return self.take(self.find(pattern))

    def find(self, pattern: re.Pattern[str]) -> int:
        """The next match past the first character, or else the end. May move the window."""
        self.fill()
        while True:
            match = pattern.search(self.text, self.at + 1)
            if match and (self.ended or match.end() < len(self.text)):
                return match.start()
            if not self.widen():
                return len(self.text)

    def skip(self, pattern: re.Pattern[str] = _SPACE) -> str:
        """Pass what `pattern` matches, and give the character after it, or "" at the end."""
        skipped = 0
        while True:
            self.fill()
            match = pattern.match(self.text, self.at)
            if not match or match.end() == self.at:
                return self.text[self.at : self.at + 1]
            skipped += len(self.take(match.end()))
            if skipped > self.limits.hand_size:
                raise self.limits.refusal("hand_size")
