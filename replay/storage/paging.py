"""One page of a longer list."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    total: int
    """How many items all pages have together."""
    number: int
    """From 1. A page past the last is empty."""
    size: int

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))


def offset(number: int, size: int, total: int) -> int:
    """Where a page starts, kept within what SQLite can count whatever page was asked for."""
    return min(max(number - 1, 0) * size, total)
