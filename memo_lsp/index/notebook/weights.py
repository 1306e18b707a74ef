"""How much each anchor weighs, by how lately and how often the diary mentions it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ..fold import fold
from ..wording import counted
from .notes import Anchor

MAX_DIARIES = 4_000
_MAX_DOUBLINGS = 4
_UNDATED_WEIGHT = 0.5


class Weighed(NamedTuple):
    """`weight` is exp(−days / 2^min(mentions, 4))."""

    anchor: Anchor
    weight: float
    term: str | None  #: the part of the title whose mentions count
    mentions: int
    days: int  #: since the latest mention, or with none since the anchor's date
    rank: int = 0
    sunk: bool = False

    @property
    def reason(self) -> str:
        if self.anchor.day is None:
            return "It has no date, so it weighs 0.5 whatever the diary says."
        ago = f"{counted(self.days, 'day')} ago" if self.days else "today"
        if self.mentions:
            return f"The diary mentions “{self.term}” on {counted(self.mentions, 'day')}, the latest {ago}."
        return (
            f"It was noted {ago}, and the diary has not mentioned {f'“{self.term}”' if self.term else 'it'}."
        )


def rank(anchors: Sequence[Anchor], diaries: Mapping[date, str], today: date, cap: int) -> list[Weighed]:
    """The anchors, heaviest first; those past `cap` have sunk. `diaries` holds folded text.

    An anchor dated today goes first whatever it weighs: an old mention must not sink a new note.
    """

    def order(item: Weighed) -> tuple[bool, float, int]:
        day = item.anchor.day
        return day != today, -round(item.weight, 12), (today - day).days if day else 0

    ranked = sorted((_weigh(anchor, diaries, today) for anchor in anchors), key=order)
    return [item._replace(rank=place, sunk=0 < cap < place) for place, item in enumerate(ranked, 1)]


def _weigh(anchor: Anchor, diaries: Mapping[date, str], today: date) -> Weighed:
    if anchor.day is None:
        return Weighed(anchor, _UNDATED_WEIGHT, None, 0, 0)
    terms = [term for part in re.split("[·・‧•･]", anchor.title) if len(term := part.strip()) >= 2]
    hits = {
        term: [day for day, text in diaries.items() if folded in text and day != anchor.day]
        for term, folded in zip(terms, map(fold, terms), strict=True)
    }
    telling = [term for term in terms if len(hits[term]) < max(3, len(diaries) // 2)]
    if telling:
        chosen: str | None = max(telling, key=lambda term: len(hits[term]))
    else:
        chosen = min(terms, key=lambda term: len(hits[term]), default=None)
    mentions = hits[chosen] if chosen else []
    days = max(0, (today - max(mentions, default=anchor.day)).days)
    return Weighed(
        anchor, math.exp(-days / 2 ** min(len(mentions), _MAX_DOUBLINGS)), chosen, len(mentions), days
    )
