"""What each file of a memory is for."""

from __future__ import annotations

from datetime import date
from typing import Literal, NamedTuple

Layout = Literal["handbook", "notebook", "store", "daily", "topics", "plain"]

Role = Literal[
    "handbook",
    "lite",  # the handbook's generated short copy
    "notes",  # the notebook's memory.md
    "day-index",  # the notebook's index.md
    "relationship",
    "detours",
    "snippets",
    "diary",  # one day of the notebook
    "guide",  # a README.md that explains a folder
    "entry",
    "store-index",
    "log",  # the store's journal.md and sessions.md
    "host-index",  # the MEMORY.md that an agent host loads by itself
    "topic",
    "day",  # one day of the daily layout
    "other",  # any other Markdown
    "support",  # not Markdown and never served: the store's config and .gitignore
]

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_FILE_LINES = 200_000
MAX_FILES = 100_000
MAX_WRITE_BYTES = 256 * 1024
MAX_QUERY_CHARS = 2_000


class MemoryFile(NamedTuple):
    """`path` is relative to the workspace with `/`, or absolute if the file is outside it."""

    path: str
    layout: Layout
    role: Role
    day: date | None = None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def generated(self) -> bool:
        return self.role in ("lite", "store-index")


class Fault(NamedTuple):
    """Why a file or a setting could not be used. `code` is a finding's code and a refusal's reason."""

    path: str
    code: str
    message: str
    line: int = 0


def join(folder: str, name: str) -> str:
    """The path of `name` in `folder`, where the workspace's own folder is the empty string."""
    return f"{folder}/{name}" if folder else name
