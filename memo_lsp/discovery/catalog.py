"""The result of one look at the disk: which files are memory, and what that depended on."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ..index.files import IGNORE_FILE, MAX_FILES, Fault, Limit, MemoryFile, Role, caseless
from ..index.patterns import regex
from ..index.refusal import Refusal
from ..locale import tr
from ..state.stamps import Stamp, stamp

PRIVATE_FOLDER = ".memo-lsp"
_SKIPPED_FOLDERS = ("node_modules", "memo-backups", "__pycache__")
_UNDECODABLE = regex("[\ud800-\udfff]")  # such a name cannot be sent to any client


class Listed(NamedTuple):
    name: str
    location: str
    is_folder: bool
    entry: os.DirEntry[str] | None = None  #: none for a new file that is only in an editor so far


class Catalog:
    """A *location* is an absolute path as the system spells it; a *path* is `MemoryFile.path`."""

    def __init__(self, root: Path, unsaved: Collection[str] = (), store_at: str = "") -> None:
        self.root = root
        self.store_at = store_at
        self.files: dict[str, MemoryFile] = {}
        self.stamps: dict[str, Stamp | None] = {}  #: of each of `files`
        self.homes: dict[str, str] = {}  #: by layout, its first folder
        self.all_homes: dict[str, list[str]] = {}
        self.dedicated: set[str] = set()  #: the homes that hold nothing but memory
        self.faults: list[Fault] = []
        self.skipped: list[str] = []  #: for `doctor`, why some memory is not served although nothing is wrong
        #: By location, the folders, settings and other files that decide what `files` is; even absent ones.
        self.depends_on: dict[str, Stamp | None] = {}
        self.folders: dict[str, int] = {}  #: the folders that were listed, with their inodes
        self._prefix = os.path.join(root, "")
        self._top = str(root)
        self._allowed = [self._top]
        self._unsaved = unsaved
        self._listings: dict[str, list[Listed]] = {}
        self._misnamed: dict[str, list[str]] = {}  #: by folder, the Markdown files with undecodable names
        self._link_targets: dict[str, str] = {}

    def path_of(self, location: str) -> str:
        inside = "" if location == self._top else location.removeprefix(self._prefix)
        return inside.replace(os.sep, "/")

    def location_of(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._top, path))

    def locate(self, named: str) -> str:
        """The location of a path as a setting gives it."""
        return self.location_of(os.path.expanduser(re.sub(r"^~\\", "~/", named.strip())))

    def find(self, location: str) -> str | None:
        """The memory file at a location, however it is spelled or linked."""
        if (path := self.path_of(location)) in self.files:
            return path
        real = os.path.realpath(location)
        if (path := self._link_targets.get(real, self.path_of(real))) in self.files:
            return path
        loose = self._by_loose_name.get(caseless(path))
        return loose if loose and _same_file(real, self.location_of(loose)) else None

    @cached_property
    def _by_loose_name(self) -> dict[str, str]:
        return {caseless(path): path for path in self.files}

    def home_of(self, path: str) -> str:
        """The folder whose lock guards a file."""
        return innermost(self.all_homes[self.files[path].layout], path)

    def is_current(self) -> bool:
        """Whether no file can have come or gone. A file edited in place does not show here."""
        return all(stamp(location) == known for location, known in self.depends_on.items())

    def allow(self, named: str) -> None:
        """Trust a place that the user named outside the workspace. A link in a clone is not that."""
        fixed = before_wildcard(named)
        if fixed.strip() and (os.path.isabs(os.path.expanduser(fixed)) or fixed.startswith(("..", "~"))):
            self._allowed.append(os.path.realpath(self.locate(fixed)))

    def is_allowed(self, location: str) -> bool:
        real = Path(os.path.realpath(location))
        return any(real.is_relative_to(allowed) for allowed in self._allowed)

    def note(self, location: str) -> Stamp | None:
        """Record that the catalog depends on what is, or is not, at this location."""
        if location not in self.depends_on:
            self.depends_on[location] = stamp(location)
        return self.depends_on[location]

    def add_home(self, layout: str, folder: str, is_dedicated: bool = False) -> None:
        self.homes.setdefault(layout, path := self.path_of(folder))
        self.all_homes.setdefault(layout, []).append(path)
        if is_dedicated:
            self.dedicated.add(path)
        self.note(os.path.join(folder, PRIVATE_FOLDER))  # it changes with every commit

    def listing(self, folder: str) -> list[Listed]:
        """A folder's entries by name, or none if it cannot be read."""
        if folder not in self._listings:
            self._listings[folder] = (
                sorted(self._list(folder), key=itemgetter(0)) if self.note(folder) else []
            )
        return self._listings[folder]

    def forget_listings(self) -> None:
        self._listings = {}

    def _list(self, folder: str) -> list[Listed]:
        try:
            with os.scandir(folder) as entries:
                listed = [Listed(entry.name, entry.path, _is_folder(entry), entry) for entry in entries]
            self.folders[folder] = os.stat(folder).st_ino
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            message = tr("This folder cannot be read: {cause}.", cause=error.strerror)
            self.faults.append(Fault(self.path_of(folder) or ".", "unreadable", message))
            return []
        if _UNDECODABLE.search("".join(map(itemgetter(0), listed))):
            misnamed = {item.name for item in listed if _UNDECODABLE.search(item.name)}
            listed = [item for item in listed if item.name not in misnamed]
            self._misnamed[folder] = sorted(name for name in misnamed if name.lower().endswith(".md"))
        new = (at for at in self._unsaved if os.path.dirname(at) == folder and not os.path.lexists(at))
        return listed + [Listed(os.path.basename(location), location, False) for location in new]

    def child(self, folder: str, name: str) -> Listed | None:
        """The entry with this name, or failing that with this name in another letter case."""
        wanted = name.lower()
        matches = [listed for listed in self.listing(folder) if listed.name.lower() == wanted]
        return min(matches, key=lambda listed: listed.name != name, default=None)

    def is_taken(self, path: str) -> bool:
        """In any letter case, since two such names are one file on some disks."""
        return self.child(*os.path.split(self.location_of(path))) is not None

    def enter(self, folder: str) -> list[Listed]:
        """As `listing`, for a folder of memory: one that leads outside the workspace is refused."""
        if self.note(folder) and not self.is_allowed(folder):
            self.refuse_outside(folder)
            return []
        listing = self.listing(folder)
        for name in self._misnamed.pop(folder, ()):
            shown = os.fsencode(name).decode(errors="backslashreplace")
            message = tr(
                "{shown} is not read: its name is not in the locale's encoding. Rename it.", shown=shown
            )
            self.faults.append(Fault(self.path_of(folder) or ".", "unreadable", message))
        return listing

    def walk(self, folder: str, depth: int = 16, suffixes: tuple[str, ...] = (".md",)) -> Iterator[Listed]:
        """The Markdown files under a folder, each once, however links loop."""
        seen, pending = set[str](), [(folder, 0)]
        for folder, level in pending:
            real = os.path.realpath(folder)
            if real in seen or (level and Path(pending[0][0]).is_relative_to(real)):
                continue
            seen.add(real)
            if level and self.is_allowed(folder) and self.child(folder, IGNORE_FILE):
                continue
            for listed in self.enter(folder):
                if listed.name.startswith("."):
                    continue
                if not listed.is_folder and listed.name.lower().endswith(suffixes):
                    yield listed
                elif listed.is_folder and level < depth and listed.name not in _SKIPPED_FOLDERS:
                    pending.append((listed.location, level + 1))

    def add(
        self, listed: Listed, layout: str, role: Role, day: date | None = None, limit: Limit | None = None
    ) -> bool:
        """Take a file in, unless another layout has it or it is a link that must not be followed."""
        path = self.path_of(listed.location)
        if path in self.files or not self.may_read(listed):
            return False
        if len(self.files) >= MAX_FILES:
            raise Refusal(
                "too-large",
                tr(
                    "There are more than {max_files:,} memory files in {root}.",
                    max_files=MAX_FILES,
                    root=self.root,
                ),
            )
        # A link that dangles or loops has no stamp, and reading it will say so.
        self.stamps[path] = stamp(listed.location)
        self.files[path] = MemoryFile(path, layout, role, day, limit)
        return True

    def is_free(self, listed: Listed) -> bool:
        return self.path_of(listed.location) not in self.files

    def is_servable(self, named: Listed) -> bool:
        """Whether a file that a setting names is Markdown, in a place that we may read."""
        servable = named.name.lower().endswith(".md") and self.is_allowed(named.location)
        if not servable:
            self.refuse_outside(named.location)
        return servable

    def may_read(self, listed: Listed) -> bool:
        if not (listed.entry and listed.entry.is_symlink()):
            return True
        real = os.path.realpath(listed.location)
        same_kind = os.path.splitext(real)[1].lower() == os.path.splitext(listed.name)[1].lower()
        if os.path.exists(real) and not (same_kind and self.is_allowed(real)):
            self.refuse_outside(listed.location)
            return False
        self._link_targets[real] = self.path_of(listed.location)
        self.note(real)
        return True

    def refuse_outside(self, location: str) -> None:
        message = tr(
            "This does not lead to a Markdown file inside the workspace, so it is not read. To allow "
            "a target outside, add its absolute path to `include` in your own config.toml."
        )
        if (fault := Fault(self.path_of(location), "outside-workspace", message)) not in self.faults:
            self.faults.append(fault)

    @cached_property
    def _holds_allowed(self) -> Callable[[str], bool]:
        """Resolving links is slow, and the checks ask of many files in few folders after each keystroke."""
        return cache(self.is_allowed)

    def kind_of(self, path: str) -> str | None:
        """`file` or `folder` for what is at a path, `outside` for a place we do not look at."""
        location = self.location_of(path)
        try:
            is_plainly_inside = self._holds_allowed(os.path.dirname(location)) and not os.path.islink(
                location
            )
            if not (is_plainly_inside or self.is_allowed(location)):
                return "outside"
            return "folder" if stat.S_ISDIR(os.stat(location).st_mode) else "file"
        except (OSError, ValueError):
            return None


def innermost(homes: Sequence[str], *paths: str) -> str:
    """The deepest of `homes` that holds one of these files, or else the first."""
    holders = (home for home in homes if any(path.startswith(f"{home}/") for path in paths))
    return max(holders, key=len, default=homes[0])


def before_wildcard(pattern: str) -> str:
    """A pattern up to its first part that has a wildcard."""
    return re.sub(r"(?s)[^/\\]*[*?].*", "", pattern)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that loops
        return False


def _same_file(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
