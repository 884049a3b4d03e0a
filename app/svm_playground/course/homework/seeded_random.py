"""Random numbers from SHA-256 of the seeds, so that no new Python or numpy can change a problem."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def normalize_id(student: str) -> str:
    """A phone's capital letter or a stray space must not change a student's problems."""
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


class SeededRandom:
    def __init__(self, *seeds: str) -> None:
        self._state = b"".join(hashlib.sha256(seed.encode(errors="surrogatepass")).digest() for seed in seeds)

    def below(self, limit: int) -> int:
        self._state = hashlib.sha256(self._state).digest()
        return int.from_bytes(self._state[:8]) % limit

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]
