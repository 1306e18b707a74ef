"""Keywords or a whole question, as the terms to look for. Nothing in a query is syntax."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...index.fold import fold
from ...index.patterns import regex
from .periods import Period, named_periods
from .rarity import rarities, words_in
from .relative_days import relative_periods
from .terms import JOINERS, MARK, NEGATION, UNSPACED, analyse, identifiers, is_unspaced, pairs

_LETTERS = rf"[^\W_{UNSPACED}](?:[^\W_{UNSPACED}]|{MARK})*"
_WORD = regex(rf"[{UNSPACED}]+|{NEGATION}|{_LETTERS}(?:[{re.escape(JOINERS)}]+{_LETTERS})*(?:\+\+|#)?")
_NAME = regex(r"[_./:\\]|[a-z]-?\d")

_COMMON = 0.01  # of `rarities`: one word in a thousand, as "what" and 什么 are
_FULL_WEIGHT = 0.3  # from this rarity on, a word has all its weight
_LEAST_SHARE = 0.2
# Taken off the rarity of a Korean word's first part, whose forms the table counts apart, and off that of its
# later parts, which are mostly endings.
_KOREAN_STEM, _KOREAN_ENDING = 0.2, 0.5
# Vietnamese is written in syllables, which are nearly all common once their marks are folded away.
_VIETNAMESE, _VIETNAMESE_SYLLABLE = regex("[ơư\u1ea0-\u1ef9]"), 0.15
_PART_SHARE = 0.3  # of the parts of `maxRetries`, and of the words that name a day
_SHORT_RUN = 2


class Term(Struct, frozen=True, order=True):
    """`tokens` is its analysed form, and `word` is as it was asked, but folded.

    A term that is not `whole` helps to order the hits, but a text is no hit for having only that. It is a
    common word, or a piece of what was asked for, such as `端` of `端口` or `4` of `1.4.2`.
    """

    tokens: str
    word: str
    whole: bool = True
    share: float = 1  #: of the weight that its rarity in the memory would give it
    is_common: bool = False
    is_name: bool = False  #: such as `maxRetries`, `db.py` or `E4021`

    @property
    def is_word(self) -> bool:
        """Whether it is one word of a script that has spaces."""
        return " " not in self.tokens and self.tokens[0].isalpha() and not is_unspaced(self.tokens)

    @property
    def spelling(self) -> str:
        """How it most likely starts in folded text."""
        return self.tokens if self.word.startswith(self.tokens) else self.word

    @property
    def needle(self) -> bytes:
        """What to find in analysed text."""
        return (self.tokens if is_unspaced(self.tokens) else f" {self.tokens} ").encode()


class Query(NamedTuple):
    terms: list[Term]
    periods: list[Period]
    is_sentence: bool  #: and not keywords


def parse_query(text: str, today: date) -> Query:
    """A query with no terms has only symbols in it."""
    folded = fold(text)
    relative, undated = relative_periods(folded, today)
    words: list[str] = _WORD.findall(folded)
    cut = {word: _cut(word) for word in words}
    rarity = rarities(part for parts in cut.values() for part in parts)
    if _VIETNAMESE.search(folded):
        rarity = {part: value + _VIETNAMESE_SYLLABLE for part, value in rarity.items()}
    parted = {fold(parts.replace(" ", "")): parts for parts in identifiers(text)}
    found = [term for word, parts in cut.items() for term in _terms_of(word, parts, rarity, parted.get(word))]
    if not any(term.whole for term in found):  # "to be" is all that there is to look for
        found = [replace(term, whole=len(term.word) > 1 or term.word in cut) for term in found]
    terms: dict[str, Term] = {}
    for term in sorted(found, key=lambda term: (not term.whole, -term.share)):
        names_day = bool(relative) and term.word in folded and term.word not in undated
        terms.setdefault(term.tokens, replace(term, share=term.share * _PART_SHARE) if names_day else term)
    in_order = [terms[tokens] for tokens in dict.fromkeys(term.tokens for term in found)]
    periods = list(dict.fromkeys([*named_periods(folded), *relative]))
    is_sentence = folded.rstrip().endswith("?") or any(value < _COMMON for value in rarity.values())
    return Query(in_order, periods, is_sentence)


def _cut(word: str) -> list[str]:
    """What to look up the rarity of. A short run of Han is one word, even if the table lacks it."""
    if not is_unspaced(word):
        return analyse(word).split()
    return [word] if len(word) <= _SHORT_RUN and "\u3400" <= word < "\ua000" else words_in(word)


def _term(tokens: str, word: str, rarity: float, *, whole: bool = True) -> Term:
    share = _LEAST_SHARE + (1 - _LEAST_SHARE) * min(1, max(0, rarity) / _FULL_WEIGHT)
    return Term(tokens, word, whole and rarity >= _COMMON, share, is_common=rarity < _COMMON)


def _terms_of(word: str, parts: list[str], rarity: dict[str, float], parted: str | None) -> Iterator[Term]:
    if is_unspaced(word):
        yield from _terms_of_run(word, parts, rarity)
    elif len(parts) > 1:
        yield Term(" ".join(parts), word, is_name=_NAME.search(word) is not None)
        yield from (_term(part, part, rarity[part], whole=False) for part in parts if part not in JOINERS)
    elif parts:
        yield replace(_term(parts[0], word, rarity[parts[0]]), is_name=bool(parted))
        if pieces := analyse(parted or "").split():  # so that `maxRetries` finds `max_retries`, further down
            yield Term(" ".join(pieces), fold(parted or ""), share=_PART_SHARE)
            yield from (Term(piece, piece, whole=False, share=_PART_SHARE) for piece in pieces)


def _terms_of_run(run: str, words: list[str], rarity: dict[str, float]) -> Iterator[Term]:
    """Its pairs and its characters, each as rare as the word that it is in."""
    stem, ending = (_KOREAN_STEM, _KOREAN_ENDING) if "\uac00" <= run < "\ud7a4" else (0, 0)
    each = [
        (rarity[word] - (ending if at else stem), len(word)) for at, word in enumerate(words) for _ in word
    ]
    for pair, ((one, length), (other, next_length)) in zip(pairs(run), pairwise(each), strict=True):
        may_be_a_name = length == next_length == 1  # which the table would lack
        yield _term(pair, pair, max(one, other) if may_be_a_name else min(one, other))
    for character, (value, _) in zip(run, each, strict=True):
        if value >= _COMMON or len(run) == 1:  # or a common word would count again for each character
            yield _term(character, character, value, whole=len(run) == 1)
