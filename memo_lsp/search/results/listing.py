"""Search hits as an agent gets them: a place and a snippet each, and all of it as a short text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import UNSET

from ...answers.addresses import Target, id_of
from ...index.doors import tool_or_command
from ...index.memory import Memory
from ...index.secrets import mask
from ...index.wording import clip, counted
from ..passages import Passage
from ..ranking.scoring import Scored
from ..storage.search_index import Source
from .hit import Hit
from .snippets import INDENT, Snippet, ranked_snippet

_CHARS_A_HIT = 165  # with its label; the first hits get more than the last
_USUAL_HITS = 8
_SNIPPET_CHARS = (60, 400)
_LABEL_TITLE_CHARS = 40
_TEXT_CHARS = 24_000


class _Listed:
    """A hit on its way into an answer."""

    def __init__(self, memory: Memory, passage: Passage) -> None:
        self.passage = passage
        # Whether an entry's id is unique depends on the other files, so the index cannot know it.
        self.id = (
            id_of(memory, Target(memory.document(passage.path))) if passage.is_entry else passage.address
        )
        self.label = _label(passage, self.id)

    def hit(self, snippet: Snippet, score: float, matched: list[str]) -> Hit:
        passage = self.passage
        return Hit(
            id=self.id,
            title=passage.title,
            path=passage.path,
            line=passage.line + 1,
            end_line=max(passage.end, passage.line + 1),
            score=round(score, 3),
            snippet=snippet.text,
            match_line=snippet.match_line + 1,
            where=passage.area or passage.layout,
            matched=matched,
            retired=passage.kind in ("retired", "struck"),
            superseded_by=passage.successor or UNSET,
        )


def _label(passage: Passage, address: str) -> str:
    if passage.kind in ("retired", "struck"):
        return f"{address} [retired{f', replaced by {passage.successor}' if passage.successor else ''}]"
    if passage.kind == "entry":
        return f"{address} [{'candidate, not yet accepted' if passage.area == 'inbox' else passage.area}]"
    if passage.kind == "section" and not address.startswith(passage.path):  # a number such as §3.2
        name = passage.title.removeprefix(address).lstrip(".) ")
        return f"§{address} {clip(name, _LABEL_TITLE_CHARS)}"
    return address


def ranked_hits(
    memory: Memory, sources: Sequence[Source], ranking: Sequence[Scored], context: int
) -> tuple[list[Hit], list[str]]:
    """The hits, and a block of text for each."""
    listed = [_Listed(memory, scored.passage) for scored in ranking]
    stretch = max(1, (context + 1) / 2)
    chars = max(len(listed), _USUAL_HITS) * _CHARS_A_HIT * stretch - sum(len(one.label) + 8 for one in listed)
    shares = [1 / (2 + place) for place in range(len(listed))]
    holders: dict[int, list[str]] = {one.passage.copy_key: [] for one in listed}
    for database, wanted in sources:
        for key, path in database.holders(list(holders), wanted):
            holders[key].append(path)
    hits, blocks = [], []
    for place, (one, scored) in enumerate(zip(listed, ranking, strict=True)):
        least, most = _SNIPPET_CHARS
        allowed = min(max(least, chars * shares[place] / sum(shares[place:])), most * stretch)
        snippet = ranked_snippet(scored, int(allowed), context, sources[0].wanted.lines)
        chars -= sum(map(len, snippet.lines.values())) + len(INDENT) * len(snippet.lines)
        matched = [item.term.word for item in scored.matched if item.term.whole]
        hit, label = one.hit(snippet, scored.score, matched), one.label
        if copies := [path for path in holders[one.passage.copy_key] if path != hit.path]:
            hit.copies = len(copies)
            label += (
                f" [1 copy: {copies[0]}]"
                if len(copies) == 1
                else f" [{len(copies):,} copies, such as {copies[0]}]"
            )
        if scored.alike_line is not None and not matched:
            hit.by_meaning, label = True, f"{label} [by meaning]"
        hits.append(hit)
        blocks.append(_block(label, str(hit.match_line), snippet.lines.values()))
    return hits, blocks


def line_hits(memory: Memory, found: Sequence[tuple[Passage, list[Snippet]]]) -> tuple[list[Hit], list[str]]:
    """A hit for each line, and a block of text for each place."""
    hits, blocks = [], []
    for passage, snippets in found:
        one = _Listed(memory, passage)
        hits += [one.hit(snippet, 1, []) for snippet in snippets]
        numbers = ",".join(str(snippet.match_line + 1) for snippet in snippets)
        blocks.append(_block(one.label, numbers, _lines_of(snippets)))
    return hits, blocks


def _block(label: str, numbers: str, lines: Iterable[str]) -> str:
    return INDENT.join([f"{label} · L{numbers}", *lines])


def _lines_of(snippets: Sequence[Snippet]) -> list[str]:
    lines = {at: line for snippet in snippets for at, line in snippet.lines.items()}
    # A line that is one hit's match and another's context is shown as the match.
    lines |= {
        at: line for snippet in snippets for at, line in snippet.lines.items() if at == snippet.match_line
    }
    return [lines[at] for at in sorted(lines)]


def search_text(query: str, blocks: Sequence[str], shown: int, total: int, notes: Sequence[str]) -> str:
    if not total:
        return " ".join([f"No match for “{clip(mask(query), 80)}”.", *notes])
    text = "\n".join(blocks)
    more = "; raise `limit` or narrow the search for the rest" if shown < total else ""
    reader = tool_or_command("memo_section", "section")
    footer = f"[{shown:,} of {counted(total, 'hit')}{more}. {reader} reads one by its id.]"
    if len(text) > _TEXT_CHARS:
        text = text[: text.rfind("\n", 0, _TEXT_CHARS)]
        footer = (
            f"[{counted(total, 'hit')} · TRUNCATED at {_TEXT_CHARS:,}. Narrow the search or lower `context`.]"
        )
    return "\n".join([text, footer, *notes])
