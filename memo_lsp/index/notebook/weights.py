"""How much each anchor weighs, by how lately and how often the diary mentions it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ...locale import tr, trn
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
            return tr("It has no date, so it weighs 0.5 whatever the diary says.")
        ago = trn("{count:,} day ago", "{count:,} days ago", self.days) if self.days else tr("today")
        if self.mentions:
            return trn(
                "The diary mentions “{term}” on {count:,} day, the latest {ago}.",
                "The diary mentions “{term}” on {count:,} days, the latest {ago}.",
                self.mentions,
                term=self.term,
                ago=ago,
            )
        if self.term:
            return tr(
                "It was noted {ago}, and the diary has not mentioned “{term}”.", ago=ago, term=self.term
            )
        return tr("It was noted {ago}, and the diary has not mentioned it.", ago=ago)


class Mentions(NamedTuple):
    days: Mapping[str, Sequence[date]]  #: for each of the anchors' `terms_of`, the days whose diary has it
    diaries: int  #: how many were searched


def terms_of(anchor: Anchor) -> list[str]:
    """The parts of its title whose mentions may count."""
    parts = re.split("[·・‧•･]", anchor.title) if anchor.day else ()
    return [term for part in parts if len(term := part.strip()) >= 2]


def rank(anchors: Sequence[Anchor], mentioned: Mentions, today: date, cap: int) -> list[Weighed]:
    """The anchors, heaviest first; those past `cap` have sunk.

    Pinned ones go first and never sink. Then come those dated today, whatever they weigh:
    an old mention must not sink a new note.
    """

    def order(item: Weighed) -> tuple[bool, bool, float, int]:
        day = item.anchor.day
        return not item.anchor.pinned, day != today, -round(item.weight, 12), (today - day).days if day else 0

    ranked = sorted((_weigh(anchor, mentioned, today) for anchor in anchors), key=order)
    cap += sum(anchor.pinned for anchor in anchors) * bool(cap)
    return [item._replace(rank=place, sunk=0 < cap < place) for place, item in enumerate(ranked, 1)]


def _weigh(anchor: Anchor, mentioned: Mentions, today: date) -> Weighed:
    if anchor.day is None:
        return Weighed(anchor, _UNDATED_WEIGHT, None, 0, 0)
    terms = terms_of(anchor)
    hits = {term: [day for day in mentioned.days[term] if day != anchor.day] for term in terms}
    telling = [term for term in terms if len(hits[term]) < max(3, mentioned.diaries // 2)]
    if telling:
        chosen: str | None = max(telling, key=lambda term: len(hits[term]))
    else:
        chosen = min(terms, key=lambda term: len(hits[term]), default=None)
    mentions = hits[chosen] if chosen else []
    renewal = [anchor.day] if anchor.carried is not None else []
    days = max(0, (today - max([*mentions, *renewal], default=anchor.day)).days)
    count = len(mentions) + (anchor.carried or 0)
    return Weighed(anchor, math.exp(-days / 2 ** min(count, _MAX_DOUBLINGS)), chosen, count, days)


def is_mentioned(term: str, text: str) -> bool:
    """Both are folded. In a script with spaces only a whole word counts: `go` is not in `good`."""
    at = text.find(term)
    while at >= 0:
        end = at + len(term)
        if not (_is_one_word(text[max(0, at - 1) : at + 1]) or _is_one_word(text[end - 1 : end + 1])):
            return True
        at = text.find(term, at + 1)
    return False


def _is_one_word(pair: str) -> bool:
    """From Thai on, scripts are mostly written with no spaces, or join particles to a word."""
    return len(pair) == 2 and all(c.isalnum() and (c < "\u0e00" or "\u1e00" <= c < "\u2000") for c in pair)
