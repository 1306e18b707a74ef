"""The few lines of a hit that show why it matched, and with luck are the answer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct

from ...index.fold import fold
from ...index.patterns import regex
from ...index.wording import clip
from ..language.patterns import unfolded_column
from ..passages import Passage
from ..ranking.scoring import Scored, Weighted

INDENT = "\n  "  #: before each line of a snippet in an answer's text

_SHORTEST_CLIP = 60
_SHORTEST_LINE = 10
_OPENING_LINES = 12
_LINE_CHARS = 200  # of each line, in the line modes
_SAYS_SOMETHING = regex(r"(?!```|~~~).*?\w")  # not a fence, a rule or a blank
_MOST_MARKS = 20  # of one term in one line
_CLAUSE_ENDS = ("。", "！", "？", "；", ". ", "! ", "? ", "，", ", ", " ")


class Snippet(Struct, frozen=True):
    match_line: int
    lines: dict[int, str]  #: by their numbers, in order

    @property
    def text(self) -> str:
        return "\n".join(self.lines.values())


def ranked_snippet(hit: Scored, chars: int, context: int, within: range | None) -> Snippet:
    """In about `chars`: the lines that show its terms, then other lines that match, then their neighbours."""
    passage = hit.passage
    lines = passage.text.split("\n")
    lead, rows = _content(hit, lines)
    terms = _terms_by_row(hit)
    if within:
        rows = [row for row in rows if passage.start + row in within]
    titled = [] if 0 in rows else terms.pop(0, [])  # the label shows the heading

    worth: dict[int, tuple[bool, float]] = {}
    words: dict[int, set[bytes]] = {}  # the whole terms of each row
    for row in sorted(terms):
        weight, words[row] = 0.0, set()
        for item in terms[row]:
            weight += item.weight / 2 if item in titled else item.weight
            if item.term.whole:
                words[row].add(item.needle)
        worth[row] = not lead or row >= lead[0], weight  # an entry's front matter comes last
    matching = sorted(worth, key=worth.__getitem__, reverse=True)
    telling = _adding_words(matching, words)
    also = [row for row in matching if words[row] and row in rows]
    near = sorted({row for at in telling for row in range(at - context, at + context + 1)}.intersection(rows))
    # A section whose heading has all the terms is about them, so its opening is the answer.
    is_about = context and len(titled) == len(hit.matched)
    alike = hit.alike_line - passage.start if hit.alike_line and not hit.has_words else 0
    if alike:
        matching, telling, near = [alike], [], []
    opening = [row for row in rows if row >= alike][:_OPENING_LINES] if is_about or not telling else ()
    shown: dict[int, str] = {}
    for row in chain(lead, telling, opening, also, near):
        if row in shown:
            continue
        line = lines[row].strip()
        is_needed = not shown or row in lead or row in telling[:1]
        fits = len(line) <= chars or (row in telling and chars >= _SHORTEST_CLIP)
        if (is_needed or fits) and (row in terms or _SAYS_SOMETHING.match(line)):
            shown[row] = _clipped(line, terms.get(row, ()), max(chars, _SHORTEST_CLIP))
            chars -= len(shown[row]) + len(INDENT)
        if chars < _SHORTEST_LINE and (not telling or telling[0] in shown):
            break
    shown = shown or {0: clip(lines[0], _SHORTEST_CLIP)}
    best = matching[0] if matching else 0
    return Snippet(passage.start + best, {passage.start + row: shown[row] for row in sorted(shown)})


def _content(hit: Scored, lines: list[str]) -> tuple[list[int], Sequence[int]]:
    """The row that always shows, which is an entry's conclusion, and those that may stand beside a match."""
    passage = hit.passage
    is_opening = passage.piece <= 1 and passage.kind != "struck"
    if not (passage.is_entry or passage.kind == "line"):
        first = int(is_opening and lines[0].lstrip().startswith("#"))
        worded = hit.analysed.body.split(b"\n")  # a retired line has no words in its section
        return [], [row for row in range(first, len(lines)) if worded[row].strip()]
    if not (is_opening and passage.is_entry):
        return [], range(len(lines))
    conclusion = passage.title.removesuffix("…")
    lead = [row for row, line in enumerate(lines) if line.strip().startswith(conclusion)][:1]
    return lead, [row for row in range(max(lead, default=0), len(lines)) if not lines[row].startswith("#")]


def _terms_by_row(hit: Scored) -> dict[int, list[Weighted]]:
    body = hit.analysed.body
    found: dict[int, list[Weighted]] = {}
    for item in hit.matched:
        row = start = 0
        while (at := body.find(item.needle, start)) >= 0:
            row += body.count(b"\n", start, at)
            found.setdefault(row, []).append(item)
            if (start := body.find(b"\n", at)) < 0:
                break
    return found


def _adding_words(rows: list[int], words: dict[int, set[bytes]]) -> list[int]:
    """The first row, and each that has a word which none before it has."""
    seen: set[bytes] = set()
    chosen: list[int] = []
    for row in rows:
        if not chosen or not words[row] <= seen:
            chosen.append(row)
            seen |= words[row]
    return chosen


def _clipped(line: str, terms: Sequence[Weighted], chars: int) -> str:
    """The part of a line that has the most of these terms."""
    if len(line) <= chars:
        return line
    folded = fold(line)
    marks: list[tuple[int, int]] = []
    for index, item in enumerate(terms):
        at = -1
        for _ in range(_MOST_MARKS):
            if (at := folded.find(item.term.spelling, at + 1)) < 0:
                break
            marks.append((at, index))
    marks.sort()
    best, column, last = 0.0, 0, 0
    for first, (at, _) in enumerate(marks):
        while last < len(marks) and marks[last][0] - at < 0.7 * chars:
            last += 1
        weight = sum(terms[index].weight for index in {index for _, index in marks[first:last]})
        if weight > best:
            best, column = weight, at
    return _around(line, unfolded_column(line, folded, column), chars)


def _around(line: str, column: int, chars: int) -> str:
    """`chars` of a line, from the start of a clause or a word shortly before `column`."""
    earliest = min(column - chars // 4, len(line) - chars + 1)
    if earliest <= 0 or len(line) <= chars:
        return clip(line, chars)
    latest = min(column, earliest + chars // 4)
    starts = (at + len(end) for end in _CLAUSE_ENDS if (at := line.find(end, earliest, latest)) >= 0)
    start = next(starts, earliest)
    return "…" + clip(line[start : start + chars], chars - 1)


def line_snippets(passage: Passage, matches: Sequence[tuple[int, int]], context: int) -> list[Snippet]:
    """For each row and column of a match, its line and `context` more on each side."""
    lines = passage.text.split("\n")
    snippets = []
    for row, column in matches:
        rows = range(max(0, row - context), min(len(lines), row + context + 1))
        shown = {
            passage.start + at: _around(lines[at], column if at == row else 0, _LINE_CHARS).rstrip()
            for at in rows
            if at == row or lines[at].strip()
        }
        snippets.append(Snippet(passage.start + row, shown))
    return snippets
