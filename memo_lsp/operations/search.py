"""Search: one operation for every layout."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..answers.addresses import Place, resolve
from ..index.dates import parse_date
from ..index.refusal import Refusal
from ..index.store.entry import FOLDERS
from ..index.wording import clip
from ..layouts import LAYOUTS
from ..locale import tr
from ..search.filter import Filter
from ..search.language.relative_days import days_named
from ..search.results.hit import Hit
from .reading import local_address
from .table import Answer, Arguments, Context, checked_query, operation

WHERE = ("all", *LAYOUTS, "diary", *FOLDERS, "journal", "sessions", "index")


class SearchArguments(Arguments):
    query: Annotated[str, Meta(description="Keywords or a whole question.")]
    limit: Annotated[int, Meta(ge=1, le=1000)] = 8
    where: Annotated[str, Meta(extra_json_schema={"enum": list(WHERE)})] = "all"
    section: Annotated[str, Meta(description="Only within this section or file.")] = ""
    emotion: Annotated[str, Meta(description="Only diary sections with this emotion.")] = ""
    since: Annotated[str, Meta(description="YYYY-MM-DD")] = ""
    until: Annotated[str, Meta(description="YYYY-MM-DD")] = ""
    topic: Annotated[str, Meta(description="Only store entries with this topic.")] = ""
    context: Annotated[int, Meta(ge=0, le=50, description="Lines around a match.")] = 1
    mode: Literal["ranked", "literal", "regex"] = "ranked"


class SearchAnswer(Answer, kw_only=True):
    hits: list[Hit]
    total: int
    line_dropped: int  #: lines of the store's logs that gave way to other hits

    def places(self) -> Sequence[Place]:
        return self.hits

    def hit_count(self) -> int:
        return self.total


@operation(
    "memo/search",
    tool="memo_search",
    command="search",
    positional=("query",),
    trusts_watcher=True,
    needs_index=True,
    synonyms={"maxHits": "limit"},
)
def search(context: Context, arguments: SearchArguments) -> SearchAnswer:
    """Search all memory. Each hit shows the lines that matched, which often are the answer."""
    from ..search import searching  # SQLite and the analyser are loaded only to search

    query = _text("query", arguments.query)
    if not query.strip():
        raise Refusal("empty-query", tr("`query` is empty. Give keywords or a question."))
    if not context.memory.homes:
        raise context.memory.absent()
    request = searching.Request(
        query.strip() if arguments.mode == "ranked" else query,
        arguments.mode,
        _filter(context, arguments),
        arguments.limit,
        arguments.context,
        context.now.date(),
    )
    found = searching.search(context.workspace, request, context.progress)
    return SearchAnswer(text=found.text, hits=found.hits, total=found.total, line_dropped=found.lines_dropped)


def where_choices(layouts: Collection[str]) -> list[str]:
    """Those values of `where` that can find anything in these layouts."""
    areas = [area for layout in layouts for area in LAYOUTS[layout].areas]
    return [where for where in WHERE if where in ("all", *layouts, *areas)]


def _filter(context: Context, arguments: SearchArguments) -> Filter:
    where = _text("where", arguments.where).strip().lower() or "all"
    if where not in WHERE:
        raise Refusal(
            "unknown-filter",
            tr(
                "`where` cannot be “{where}”. Use one of: {choices}.",
                where=clip(where, 40),
                choices=", ".join(WHERE),
            ),
        )
    wanted = Filter(
        where="" if where == "all" else where,
        emotion=_text("emotion", arguments.emotion).strip(),
        since=_day("since", arguments.since, context.now.date()),
        until=_day("until", arguments.until, context.now.date()),
        topic=" ".join(_text("topic", arguments.topic).split()),
    )
    if wanted.since and wanted.until and wanted.since > wanted.until:
        raise Refusal(
            "unknown-filter",
            tr("`since` ({since}) is after `until` ({until}).", since=wanted.since, until=wanted.until),
        )
    if not arguments.section.strip():
        return wanted
    target = resolve(context.memory, local_address(context, _text("section", arguments.section)))
    file = target.document.file
    return replace(
        wanted,
        where="index" if file.generated and file.traits.is_log else wanted.where,
        path=file.path,
        lines=range(*target.lines) if target.section else None,
    )


def _text(name: str, given: str) -> str:
    """JSON can carry half of a surrogate pair, which is no character."""
    return checked_query(name, given).encode(errors="replace").decode()


def _day(name: str, given: str, today: date) -> date | None:
    day = parse_date(_text(name, given))
    if given.strip() and not day and (span := days_named(given, today)):
        day = span[0] if name == "since" else span[1]
    if given.strip() and not day:
        raise Refusal(
            "unknown-filter",
            tr(
                "`{name}` must be a date such as 2026-11-08, not “{given}”.", name=name, given=clip(given, 40)
            ),
        )
    return day
