"""The handbook: one large file of sections, with ids, roles, categories and project cards."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple
from unicodedata import normalize

from .document import Document
from .files import MemoryFile
from .fold import fold
from .markdown.sections import Section
from .patterns import regex
from .settings import HandbookRole, HandbookSettings

Category = Literal["quick", "env", "projects", "playbook", "status", "topic"]


_CHAPTERS: dict[str, Category] = {
    **dict.fromkeys(("1", "2", "4", "7"), "env"),
    "0": "quick",
    "3": "projects",
    "5": "playbook",
    "6": "status",
}


class RoleRule(NamedTuple):
    number: str
    category: Category
    english: str
    chinese: str

    def named_in(self, folded_title: str) -> bool:
        pattern = rf"(?<![a-z0-9])(?:{self.english})s?(?![a-z0-9])|{self.chinese}"
        return re.search(pattern, folded_title) is not None


ROLES: dict[HandbookRole, RoleRule] = {
    "machine": RoleRule("0.1", "quick", "machine|hardware|host", "本机|机器|硬件"),
    "ports": RoleRule("0.2", "quick", "port", "端口"),
    "interpreters": RoleRule("0.3", "quick", "interpreter|runtime|toolchain", "解释器|运行时"),
    "dirs": RoleRule("0.4", "quick", "dir|directory|directories|folder|path", "目录|路径"),
    "commands": RoleRule("0.5", "quick", "command|one-liner", "命令"),
    "projects": RoleRule("3", "projects", "project", "项目"),
    "playbooks": RoleRule("5", "playbook", "playbook|runbook|procedure", "套路|流程"),
    "status": RoleRule("6", "status", "status|progress", "状态|进度"),
}

SECTION_CHARS = 24_000  #: the most that one lookup returns by default

_NUMBER = regex(r"([0-9０-９]+(?:[.．][0-9０-９]+)?)[.)．）]?\s+(?=\S)")
_ALIASES = regex(r"\s*(?:[-*+]\s+)?\**(?:别名|別名|alias(?:es)?)\**\s*[:：]\**(.*)", re.IGNORECASE)
_PLAYBOOK = regex(r"(?P<bullet>[-*+]\s+)?\*\*(?P<code>[PpＰｐ]\d+)[\s.:：．、]++(?P<name>[^*]++)\*\*")

fold_title = lru_cache(maxsize=8192)(fold)


class Playbook(NamedTuple):
    code: str
    name: str
    line: int
    end: int


def number_of(section: Section) -> str | None:
    match = _NUMBER.match(section.title)
    return normalize("NFKC", match[1]) if match else None


def name_of(section: Section) -> str:
    """The title without its number."""
    match = _NUMBER.match(section.title)
    return section.title[match.end() :] if match else section.title


def lite_path(handbook_path: str) -> str:
    return f"{handbook_path[:-3]}.lite.md"


class Handbook:
    def __init__(
        self, files: Sequence[MemoryFile], load: Callable[[str], Document], settings: HandbookSettings
    ) -> None:
        self.document = load(next(file.path for file in files if file.role == "handbook"))
        self._lite = next((file.path for file in files if file.role == "lite"), None)
        self._load = load
        self._settings = settings

    @property
    def lite(self) -> Document | None:
        return self._load(self._lite) if self._lite else None

    @property
    def sections(self) -> list[Section]:
        return self.document.sections

    @cached_property
    def by_number(self) -> dict[str, list[Section]]:
        found = defaultdict(list)
        for section in self.sections:
            if number := self._numbers[section.line]:
                found[number].append(section)
        return dict(found)

    @cached_property
    def _numbers(self) -> dict[int, str | None]:
        return {section.line: number_of(section) for section in self.sections}

    @cached_property
    def by_line(self) -> dict[int, Section]:
        return {section.line: section for section in self.sections}

    @cached_property
    def _by_title(self) -> dict[str, list[Section]]:
        found = defaultdict(list)
        for section in self.sections:
            for title in {fold_title(section.title), fold_title(name_of(section))}:
                found[title].append(section)
        return dict(found)

    def id_of(self, section: Section) -> str:
        """The short id where that is unique, else `PATH#slug`."""
        number = self._numbers.get(section.line)
        if section.line in self._numbers and (number is None or len(self.by_number[number]) == 1):
            return number or f"h{section.line + 1}"
        return f"{self.document.path}#{self.document.slugs[section.line]}"

    def with_id(self, address: str) -> list[Section]:
        wanted = fold(address).removeprefix("§").strip()
        if match := re.fullmatch(r"h([0-9]{1,9})", wanted):
            section = self.by_line.get(int(match[1]) - 1)
            return [section] if section else []
        return self.by_number.get(wanted.removesuffix("."), [])

    def with_title(self, title: str) -> list[Section]:
        return self._by_title.get(fold(title).removeprefix("§").strip(), [])

    def lookup(self, address: str) -> list[Section]:
        return self.with_id(address) or self.with_title(address)

    def role(self, role: HandbookRole) -> Section | None:
        return self._roles[role][0]

    @cached_property
    def _roles(self) -> dict[HandbookRole, tuple[Section | None, bool]]:
        """Each role's section, and whether it was found by name rather than by its number."""
        projects = self._resolve("projects", [section for section in self.sections if section.level <= 2])
        cards = set(self._cards_of(projects[0]))
        others = [section for section in self.sections if section not in cards]
        return {role: projects if role == "projects" else self._resolve(role, others) for role in ROLES}

    def _resolve(self, role: HandbookRole, candidates: list[Section]) -> tuple[Section | None, bool]:
        rule = ROLES[role]
        if role in self._settings.roles and (named := self.lookup(self._settings.roles[role])):
            return named[0], True
        customary = next(iter(self.by_number.get(rule.number, ())), None)
        if customary and rule.named_in(fold_title(customary.title)):
            return customary, False
        titled = next((section for section in candidates if rule.named_in(fold_title(section.title))), None)
        return (titled, True) if titled else (customary, False)

    @cached_property
    def cards(self) -> list[Section]:
        return self._cards_of(self.role("projects"))

    def _cards_of(self, projects: Section | None) -> list[Section]:
        number = number_of(projects) if projects else ROLES["projects"].number
        return [
            section
            for section in self.sections
            if (projects and section.parent is projects)
            or (number and (number_of(section) or "").startswith(f"{number}."))
        ]

    def aliases(self, card: Section) -> list[str]:
        declared = [
            alias.strip(" \t`*。.\u3000")
            for line in self.document.prose[card.line : card.end]
            if (match := _ALIASES.match(line))
            for alias in re.split("[,，、;；]", match[1])
        ]
        added = [names for key, names in self._settings.aliases.items() if card in self.lookup(key)]
        return [alias for names in [declared, *added] for alias in names if alias]

    def category(self, section: Section) -> Category:
        return self._categories.get(section, "topic")

    @cached_property
    def _categories(self) -> dict[Section, Category]:
        found = {
            section: _CHAPTERS.get(number.partition(".")[0], "topic")
            for number, sections in self.by_number.items()
            for section in sections
        }
        by_name = [(section, role) for role, (section, named) in self._roles.items() if section and named]
        for section, role in sorted(by_name, key=lambda pair: pair[0].level):
            members = [section, *section.children, *(self.cards if role == "projects" else ())]
            found.update(dict.fromkeys(members, ROLES[role].category))
        return found

    @cached_property
    def playbooks(self) -> list[Playbook]:
        section = self.role("playbooks")
        return list(self._playbooks(section)) if section else []

    def _playbooks(self, chapter: Section) -> Iterator[Playbook]:
        for part in [chapter, *chapter.children]:
            end = part.children[0].line if part.children else part.end
            prose = enumerate(self.document.prose[part.line : end], part.line)
            markers = [(line, match) for line, content in prose if (match := _PLAYBOOK.match(content))]
            # Under a marker or a playbook's own heading, a bulleted one is a step that names another.
            unbulleted = [(line, match) for line, match in markers if not match["bullet"]]
            markers = unbulleted if unbulleted or part is not chapter else markers
            for (line, match), stop in zip(markers, [*(at for at, _ in markers[1:]), end], strict=False):
                yield Playbook(*_code_and_name(match), line, self.document.text.content_end(line, stop))
            if not markers and part is not chapter:
                coded = _PLAYBOOK.match(f"**{name_of(part)}**")
                code, name = _code_and_name(coded) if coded else ("", name_of(part))
                yield Playbook(code, name, part.line, part.end)


def _code_and_name(marker: re.Match[str]) -> tuple[str, str]:
    return fold(marker["code"]).upper(), marker["name"].strip()
