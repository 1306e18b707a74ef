"""A workspace on disk, and ways to use it as a caller would."""

import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from memo_lsp.index.references import anchor_line
from memo_lsp.index.refusal import Refusal
from memo_lsp.index.resolver import linked_file
from memo_lsp.operations import OPERATIONS, call
from memo_lsp.workspace.workspace import Workspace

REPOSITORY = Path(__file__).parent.parent
NOW = "2026-11-08T20:00"
COMMAND = [sys.executable, "-m", "memo_lsp"]


def copy_example(root):
    ignore = shutil.ignore_patterns(".memo-lsp")
    shutil.copytree(REPOSITORY / "examples" / "harbor", root, dirs_exist_ok=True, ignore=ignore)


def need_program(name):
    """A program's path. Without it the test is skipped."""
    found = shutil.which(name)
    if not found:
        pytest.skip(f"{name} is not installed")
    return found


def entry(id, conclusion="Something is so", **fields):
    """An entry's file, with these fields over the usual ones. A field set to None is left out."""
    usual = {"id": id, "type": "fact", "scope": "workspace:harbor", "key": id, "topic": "Tests", "tags": "[]"}
    usual |= {"status": "active", "date": "2026-10-01", "source": "test", "supersedes": "[]"}
    usual |= {"superseded_by": "null", "verify_when": "null"}
    front = "".join(f"{name}: {value}\n" for name, value in (usual | fields).items() if value is not None)
    return f"---\n{front}---\n\n## 结论\n{conclusion}\n\n## 理由\nBecause.\n"


def follow(memory, document, link):
    """The memory file and the line that a link in `document` leads to."""
    if (path := linked_file(memory, document, link)) is None:
        return None
    target = document if path == document.path else memory.document(path)
    line = anchor_line(target, link.fragment) if link.fragment else 0
    return None if line is None else (path, line)


class Project:
    def __init__(self, root):
        (root / ".git").mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self.workspace = Workspace(self.root)

    def write(self, path, content):
        location = self.root / path
        location.parent.mkdir(parents=True, exist_ok=True)
        location.write_bytes(content if isinstance(content, bytes) else content.encode())
        return location

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def uri(self, path):
        return (self.root / path).as_uri()

    def files(self):
        """Every file's bytes, but for our own lock and history."""
        found = (path for path in self.root.rglob("*") if path.is_file())
        kept = (path for path in found if not {".memo-lsp", ".git"} & set(path.parts))
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in kept}

    def call(self, name, /, **arguments):
        """An operation's result, as JSON has it."""
        answer, delivered = call(self.workspace, OPERATIONS[name], arguments)
        delivered()
        return msgspec.to_builtins(answer)

    def refused(self, name, /, **arguments):
        """The refusal of an operation, which must have changed nothing."""
        before = self.files()
        with pytest.raises(Refusal) as caught:
            self.call(name, **arguments)
        assert self.files() == before
        return caught.value

    def findings(self, *codes, **arguments):
        """The findings as (path, line, code), all of them or those with these codes."""
        rows = self.call("memo/check", **arguments)["findings"]
        return [(row["path"], row["line"], row["code"]) for row in rows if not codes or row["code"] in codes]

    def run(self, *arguments, **options):
        """The command, in a process of its own."""
        options = {"cwd": self.root, "capture_output": True, "encoding": "utf-8", "timeout": 120} | options
        return subprocess.run([*COMMAND, *map(str, arguments)], **options)
