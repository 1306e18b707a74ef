"""The notebook: anchors and tasks, a diary, and an emotion vocabulary."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from itertools import groupby

from ..document import Document
from ..files import MemoryFile, Role, join
from ..fold import fold
from ..records import Record
from ..reuse import Reuse
from ..settings import NotebookSettings
from .diary import Diary
from .notes import ANCHOR_ROLES, Anchor, Task, anchors_in, tasks_in
from .records import notebook_records
from .relationship import Relationship, Word
from .spelling import Spelling, in_english, is_in_english, spelling_of
from .weights import MAX_DIARIES, Mentions, Weighed, is_mentioned, rank, terms_of

#: The files with a fixed name, which is matched in any letter case.
NAMES: dict[str, Role] = {
    "memory.md": "notes",
    "index.md": "day-index",
    "relationship.md": "relationship",
    "detours.md": "detours",
    "弯路.md": "detours",
}


class Notebook:
    def __init__(
        self,
        home: str,
        files: Sequence[MemoryFile],
        load: Callable[[str], Document],
        settings: NotebookSettings,
        reuse: Reuse,
    ) -> None:
        self.home = home
        self.settings = settings
        self.days = {file.day: file.path for file in files if file.role == "diary" and file.day}
        self._files = files
        self._by_role = {file.role: file.path for file in files}
        self._load = load
        self._reuse = reuse
        self._ranked: dict[date, list[Weighed]] = {}

    def file(self, role: Role) -> Document | None:
        return self._load(self._by_role[role]) if role in self._by_role else None

    def named(self, name: str) -> Document | None:
        """The file at this path inside the notebook, in any letter case."""
        wanted = join(self.home, name).casefold()
        return next((self._load(file.path) for file in self._files if file.path.casefold() == wanted), None)

    @cached_property
    def is_english(self) -> bool:
        documents = filter(None, (self.file("notes"), self.file("relationship")))
        found = {document.derived(is_in_english) for document in documents}
        return True in found and False not in found

    def spelling(self, document: Document | None = None) -> Spelling:
        """What to write in a file. A diary keeps to the language of its own markers, if it has any."""
        usual = document.derived(spelling_of) if document else Spelling()
        own = document.derived(is_in_english) if document and document.file.day else None
        return in_english(usual) if (self.is_english if own is None else own) else usual

    def diary(self, day: date) -> Diary | None:
        return self._load(self.days[day]).derived(Diary) if day in self.days else None

    @property
    def keeps_diary(self) -> bool:
        folder = join(self.home, "diary/").casefold()
        return bool(self.days) or any(file.path.casefold().startswith(folder) for file in self._files)

    def diary_path(self, day: date) -> str:
        """Where that day's diary is, or belongs: beside the latest one."""
        if day in self.days:
            return self.days[day]
        latest = (
            self.days[max(self.days)].rpartition("/")[0] if self.days else join(self.home, "diary/journal")
        )
        return f"{latest}/{day}.md"

    @property
    def relationship(self) -> Relationship | None:
        document = self.file("relationship")
        return document.derived(Relationship) if document else None

    @property
    def vocabulary(self) -> dict[str, Word]:
        """The emotion words, by their folded form."""
        return self.relationship.words if self.relationship else {}

    @property
    def tasks(self) -> list[Task]:
        document = self.file("notes")
        return document.derived(tasks_in) if document else []

    @property
    def task_records(self) -> list[Record]:
        document = self.file("notes")
        return [r for r in document.derived(notebook_records) if r.kind == "task"] if document else []

    @property
    def anchor_files(self) -> list[Document]:
        return [*filter(None, map(self.file, ANCHOR_ROLES))]

    @cached_property
    def anchors(self) -> list[Anchor]:
        return [anchor for document in self.anchor_files for anchor in document.derived(anchors_in)]

    @property
    def weighed_days(self) -> dict[date, str]:
        """The diaries in which mentions count."""
        return dict(sorted(self.days.items())[-MAX_DIARIES:]) if self.anchors else {}

    def ranked(self, today: date) -> list[Weighed]:
        if today not in self._ranked:
            self._ranked = {today: rank(self.anchors, self._mentions, today, self.settings.anchor_cap)}
        return self._ranked[today]

    @cached_property
    def _mentions(self) -> Mentions:
        """A month at a time, so that a new day's diary leaves the answers for the other months as they were."""
        days: dict[str, list[date]] = {term: [] for anchor in self.anchors for term in terms_of(anchor)}
        terms, weighed = sorted(days), self.weighed_days
        for _, month in groupby(weighed, key=lambda day: (day.year, day.month)):
            diaries = {day: weighed[day] for day in month}
            search = partial(self._days_mentioning, terms, diaries)
            found = self._reuse.answer(
                f"mentions of {terms}", [*diaries.values()], list[list[date]], search, quotes=False
            )
            for term, its_days in zip(terms, found, strict=True):
                days[term] += its_days
        return Mentions(days, len(weighed))

    def _days_mentioning(self, terms: Sequence[str], diaries: Mapping[date, str]) -> list[list[date]]:
        texts = {day: self._load(path).derived(folded_source) for day, path in diaries.items()}
        return [[day for day, text in texts.items() if is_mentioned(term, text)] for term in map(fold, terms)]

    def weighed(self, path: str, line: int, today: date) -> Weighed:
        return next(
            item for item in self.ranked(today) if (item.anchor.path, item.anchor.line) == (path, line)
        )

    def emotion_in_diary(self, today: date) -> Word | None:
        """The word that ends today's diary, if it is newer than the live emotion and so replaces it."""
        diary, live = self.diary(today), self.relationship.live if self.relationship else None
        if not (diary and diary.counted and live):
            return None
        last = diary.counted[-1]
        tags = [tag for emotion in last.emotions for tag in emotion.tags(self.vocabulary)]
        written = max((section.time or "" for section in diary.counted), default="")
        if not tags or (live.day and live.time and (live.day, live.time) >= (today, written)):
            return None
        return self.vocabulary.get(fold(tags[-1].word))


def folded_source(document: Document) -> str:
    return fold(document.source())
