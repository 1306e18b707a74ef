"""A file as the passages that search indexes. They follow from that file alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ..answers.addresses import Target, id_of, log_line, title_of
from ..answers.parts import record_of
from ..index.dates import DATE, first_date
from ..index.document import Document
from ..index.fold import fold
from ..index.handbook import name_of
from ..index.host_memory.records import topic_record
from ..index.markdown.front_matter import without_field_name
from ..index.markdown.sections import Section
from ..index.memory import Memory
from ..index.patterns import regex
from ..index.records import Record
from ..index.wording import clip
from .language.periods import named_day
from .passages import Passage, Wording, cuts, digest_of

_LOG_FORM = regex(r"#|---|<!--.*-->\s*$")
_HEADING_CHARS = 1_000
_FILE_WORDS_CHARS = 400
_MAY_RECUR_CHARS = 200  # a diary may well say something so short again, and that is no copy


class _Named(NamedTuple):
    """As much of a section's record as a passage needs, which is quicker to make than all of it."""

    id: str
    title: str
    line: int
    end: int
    day: date | None
    successor: None = None


def passages_of(
    memory: Memory, document: Document, saved: date | None = None
) -> Iterator[tuple[Passage, Wording]]:
    """A file that is one record, and gives no day, is of the day on which it was `saved`."""
    if document.fault:
        return
    day = _file_day(document, saved)
    repeats: Counter[tuple[str, str]] = Counter()
    for passage, whole in _uncut(memory, document):
        start = passage.start
        pieces = list(cuts(passage.text))
        for piece, cut in enumerate(pieces, int(len(pieces) > 1)):
            text = passage.text[cut]
            wording = Wording(whole.heading[:_HEADING_CHARS], whole.trail, whole.body[cut], whole.file)
            recurs = passage.area == "diary" and len(text) < _MAY_RECUR_CHARS
            repeats[said := (" ".join(text.split()), wording.trail)] += 1
            part = replace(
                passage,
                start=start,
                piece=piece,
                day=passage.day or day,
                copy_key=digest_of(*said, repeats[said], passage.kind, passage.day if recurs else None),
                meaning_key=digest_of(wording.context, wording.body),
                text=text,
            )
            yield part, wording
            start += text.count("\n")


def _file_day(document: Document, saved: date | None) -> int | None:
    traits = document.file.traits
    if not traits.is_named_freely:
        return None
    day = document.derived(topic_record).day or named_day(fold(document.file.stem))
    day = day or (saved if traits.is_one_record else None)
    return day.toordinal() if day else None


def _file_words(memory: Memory, document: Document) -> str:
    """Its path below its layout's folder, on the first line; then its title, description and cues."""
    file = document.file
    if not (file.traits.is_named_freely or file.day):
        return ""
    path = file.path.removeprefix(f"{memory.homes.get(file.layout)}/").rpartition(".")[0]
    folders = path.split("/")[-3:-1] if file.traits.is_named_freely else []
    name = re.sub(rf"{DATE}|[\W_]", " ", " ".join([*folders, file.stem])).strip()
    if file.day:
        return name
    record = document.derived(topic_record)
    title = "" if record.title == file.stem else record.title
    return "\n".join([name, *record.cues, title, *record.trail])[:_FILE_WORDS_CHARS]


def _uncut(memory: Memory, document: Document) -> Iterator[tuple[Passage, Wording]]:
    layout = memory.layout_of(document.path)
    if one := layout.searched_as_one(document):
        record, about, ranked = one
        passage = replace(
            _passage(document, record, record.end),
            title=title_of(memory, Target(document)),
            area=layout.category(memory, Target(document)),
            kind="retired" if record.standing == "retired" else "entry",
            topic=next(iter(record.trail), None),
        )
        yield passage, Wording(about, "", ranked)
    elif document.file.traits.is_log:
        yield from _log_lines(memory, document)
    else:
        about = _file_words(memory, document)
        # The file's words make a hit of its first passage, and only add to the score of the others.
        titles = [section.title for section in document.sections[:1]]  # which makes a hit of its own section
        first = [line for line in about.split("\n") if line and line not in titles]
        retired = _retired(memory, document)
        for passage, wording in _sections(memory, document):
            wording = Wording("\n".join([wording.heading, *first]), wording.trail, wording.body, about)
            yield from _with_retired_apart(passage, wording, retired) if retired else [(passage, wording)]
            first = []


def _retired(memory: Memory, document: Document) -> dict[int, Record]:
    """By line. A task that is done is still true, and stays."""
    source = document.source().lower()  # most files need not be read for their records
    records = memory.records(document.path) if "~~" in source or "superseded" in source else ()
    return {one.line: one for one in records if one.standing == "retired" and one.kind != "task"}


def _with_retired_apart(
    section: Passage, wording: Wording, retired: dict[int, Record]
) -> Iterator[tuple[Passage, Wording]]:
    lines = wording.body.split("\n")
    for row in range(len(lines)):
        if (record := retired.get(section.line + row)) and lines[row].strip():
            rows = slice(row, record.end - section.line)
            text, lines[rows] = "\n".join(lines[rows]), [" " * len(line) for line in lines[rows]]
            struck = replace(
                section, line=record.line, end=record.end, start=record.line, kind="struck", text=text
            )
            yield struck, wording._replace(heading="", body=text)
    yield section, wording._replace(body="\n".join(lines))


def _passage(document: Document, record: Record | _Named, text_end: int) -> Passage:
    """A record as the index keeps it, with its text down to line `text_end`."""
    file = document.file
    return Passage(
        path=document.path,
        address=record.id,
        title=record.title,
        line=record.line,
        end=record.end,
        start=record.line,
        piece=0,
        layout=file.layout,
        area="diary" if file.day else "",
        kind="guide" if file.traits.is_guide else "section",
        day=record.day.toordinal() if record.day else None,
        emotions="",
        topic=None,
        successor=record.successor,
        copy_key=0,
        meaning_key=0,
        text=document.source(record.line, text_end),
    )


def _sections(memory: Memory, document: Document) -> Iterator[tuple[Passage, Wording]]:
    file, sections = document.file, document.sections
    starts = [*(section.line for section in sections), len(document.lines)]
    ends = [document.text.content_end(line, end) for line, end in pairwise([0, *starts])]
    is_stamped = file.traits.stands and not file.traits.is_one_record and any(map(first_date, document.lines))
    stamps = {one.line: one.day for one in memory.records(file.path) if one.day} if is_stamped else {}
    if ends[0]:
        lines = document.lines[: ends[0]]
        front = [without_field_name(line) for line in lines[: document.body_start]]
        record = record_of(memory, Target(document))._replace(end=ends[0])
        record = record._replace(day=record.day or _latest_stamp(stamps, 0, ends[0]))
        yield _passage(document, record, ends[0]), Wording("", "", "\n".join(front + lines[len(front) :]))
    emotions = memory.layout_of(file.path).emotions(document)
    for section, end in zip(sections, ends[1:], strict=True):
        target, family = Target(document, section), _family(section)
        titles = [member.title[:_HEADING_CHARS] for member in family]
        day = file.day or next(filter(None, (named_day(fold(title)) for title in titles)), None)
        day = day or _latest_stamp(stamps, section.line, end)
        named = _Named(id_of(memory, target), title_of(memory, target), section.line, section.end, day)
        passage = _passage(document, named, end)
        if felt := next(filter(None, (emotions.get(member.line) for member in family)), None):
            passage = replace(passage, emotions=fold("\n".join(["", *felt, ""])))
        heading = name_of(section) if file.traits.is_numbered else section.title
        yield passage, Wording(heading, "\n".join(titles[1:]), passage.text)


def _latest_stamp(stamps: dict[int, date], start: int, end: int) -> date | None:
    """A section under no date is as new as the newest of its records."""
    return (
        max((stamps[line] for line in range(start, end) if line in stamps), default=None) if stamps else None
    )


def _family(section: Section) -> list[Section]:
    """A section, then those around it."""
    return [section, *_family(section.parent)] if section.parent else [section]


def _log_lines(memory: Memory, document: Document) -> Iterator[tuple[Passage, Wording]]:
    for at, line in enumerate(document.lines):
        if line.strip():
            record = record_of(memory, log_line(document, at))._replace(day=named_day(fold(clip(line, 40))))
            passage = replace(
                _passage(document, record, at + 1), area=document.file.stem.lower(), kind="line"
            )
            yield passage, Wording("", "", " " * len(line) if _LOG_FORM.match(line) else line)
