"""A passage is what search indexes and ranks: one section's own text, one entry, or one line of a log."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec import Struct

#: `retired` is an entry, and `struck` a retired record inside a section, which also keeps it in its `text`.
Kind = Literal["section", "guide", "entry", "retired", "struck", "line"]

PASSAGE_CHARS = 16_000  #: a longer text is cut into several passages of the same place


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """The place of a hit (lines `line:end`), what filters ask about, and the text from line `start` on."""

    path: str
    address: str
    title: str
    line: int
    end: int
    start: int
    piece: int  #: 0 for a whole text, else its number among the pieces, from 1
    layout: str
    area: str  #: `diary`, a folder of the store, `journal`, `sessions`, `index`, or nothing
    kind: Kind
    day: int | None  #: as `date.toordinal` gives it
    emotions: str  #: folded, each between two line breaks
    topic: str | None
    successor: str | None  #: the id of the entry that replaced this one
    copy_key: int  #: the same for its copies in other files
    meaning_key: int  #: the same as long as a model would read the same words
    text: str

    @property
    def place(self) -> tuple[str, int]:
        return self.path, self.line

    @property
    def is_entry(self) -> bool:
        return self.kind in ("entry", "retired")


class Wording(NamedTuple):
    """The words by which a passage is ranked."""

    heading: str  #: those that say what it is about: its title, or an entry's id, key, tags and conclusion
    trail: str  #: the titles of the sections around it
    body: str  #: its text, with spaces over what is only form
    file: str = ""  #: what its file says it is about: the path, title, description and cues

    @property
    def context(self) -> str:
        """What a model is told above each part of the body."""
        return "\n".join([self.file.partition("\n")[0], *reversed(self.trail.split("\n")), self.heading])


class Analysed(Struct, frozen=True, array_like=True, gc=False):
    """A `Wording` after `analyse`, in UTF-8."""

    heading: bytes
    trail: bytes
    body: bytes
    file: bytes


def digest_of(*parts: object) -> int:
    data = "\0".join(map(str, parts)).encode(errors="surrogatepass")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def cuts(text: str) -> Iterator[slice]:
    """Pieces of at most `PASSAGE_CHARS`, each ending with a line, or else a sentence or a word."""
    start = 0
    while len(text) - start > PASSAGE_CHARS:
        limit = start + PASSAGE_CHARS
        breaks = (text.rfind(mark, start + PASSAGE_CHARS // 2, limit) + 1 for mark in "\n。 ，")
        end = next(filter(None, breaks), limit)
        yield slice(start, end)
        start = end
    yield slice(start, len(text))
