"""Putting a new version of a file in place while other programs, which take no lock, may be writing it.

Such a write can land between our last look and our rename, or later through a handle that was opened before
it. Either way it goes to the file that we displaced. So that file is kept for a while in `.memo-lsp/displaced/`,
and what turns up in it is carried over. Where that cannot be done, it stays there and is reported.
"""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

import msgspec

from .system import exchange, is_open_for_writing, replace, unlink

_CLOSING_SECONDS = 0.3  # how long a writer that has the old file open is waited for
_QUIET_SECONDS = 0.5  # how long a writer that replaces the file is watched
_KEPT_SECONDS, _KEPT_IF_CLOSED_SECONDS = 3600, 1
_MOST_KEPT = 40


class _Note(msgspec.Struct):
    """The first `size` bytes of a displaced file are accounted for."""

    path: str  #: of the memory file, from the memory's folder
    size: int
    digest: str
    is_stray: bool = False  #: it holds text that could not be carried over


class Displaced:
    def __init__(self, folder: Path, home: Path) -> None:
        self._folder = folder
        self._home = home

    def swap_in(self, staged: Path, target: Path, known: bytes, new: bytes, takes_tail: bool = True) -> bool:
        """Replace a file that held `known` with `staged`, which holds `new`. False if it was changed otherwise.

        With `takes_tail`, what another program has only appended since is no obstacle, and stays at the end.
        """
        # While the file is open, no later version can be given its inode. Windows reuses none, and would not rename it.
        with target.open("rb") as file:
            inode, seen = os.fstat(file.fileno()).st_ino, file.read()
            if os.name == "nt":
                file.close()
            if not (seen.startswith(known) if takes_tail else seen == known):
                return False
            if len(seen) > len(known):
                _append(staged, _joined(known, new, seen[len(known) :]))
            old = self._new_name()
            holder = staged if exchange(staged, target) else _replace_keeping(staged, target)
        with suppress(OSError):  # the change is made, and must not be reported as refused
            replace(holder, old)
            self._account_for(old, target, seen, was_replaced=old.stat().st_ino != inode)
        return True

    def remove(self, target: Path, known: bytes) -> None:
        replace(target, old := self._new_name())
        with suppress(OSError):
            self._note(old, target, known, is_stray=_settled(old) != known)

    def catch_up(self, may_write: Callable[[str], bool]) -> None:
        """Carry over what has arrived since, and let go of the files that nothing can write any more."""
        kept = list(self._kept())
        for place, (old, note) in enumerate(kept):
            with suppress(OSError):
                is_open, target = is_open_for_writing(old), self._home / note.path
                if not note.is_stray and old.stat().st_size != note.size:
                    data = old.read_bytes()
                    is_longer = _digest(data[: note.size]) == note.digest
                    is_carried = is_longer and may_write(note.path) and target.is_file()
                    if is_carried:
                        _append(target, _joined(data[: note.size], target.read_bytes(), data[note.size :]))
                    note = self._note(old, target, data, is_stray=not is_carried)
                age = (time.time_ns() - int(old.stem)) / 1e9
                is_done = age > (_KEPT_IF_CLOSED_SECONDS if is_open is False else _KEPT_SECONDS)
                if not (note.is_stray or is_open) and (is_done or place < len(kept) - _MOST_KEPT):
                    old.unlink()
                    old.with_suffix(".json").unlink()

    def strays(self) -> Iterator[tuple[Path, str]]:
        """Each displaced file that holds text which is not in the memory, with the path that it was meant for."""
        for old, note in self._kept():
            with suppress(OSError):
                if note.is_stray or old.stat().st_size != note.size:
                    yield old, note.path

    def discard(self, is_tainted: Callable[[str], bool]) -> None:
        """For a purge: all of them, but for one that holds another program's text and is not tainted."""
        for old, note in list(self._kept()):
            if not note.is_stray or is_tainted(old.read_bytes().decode(errors="replace")):
                old.unlink()
                old.with_suffix(".json").unlink()

    def _kept(self) -> Iterator[tuple[Path, _Note]]:
        for old in sorted(self._folder.glob("*.old")) if not self._folder.is_symlink() else ():
            with suppress(OSError, msgspec.MsgspecError):
                if old.stem.isdecimal() and not old.is_symlink():
                    yield old, msgspec.json.decode(old.with_suffix(".json").read_bytes(), type=_Note)

    def _new_name(self) -> Path:
        self._folder.mkdir(exist_ok=True)
        name = time.time_ns()
        while (old := self._folder / f"{name}.old").exists():
            name += 1
        return old

    def _note(self, old: Path, target: Path, data: bytes, is_stray: bool) -> _Note:
        note = _Note(Path(os.path.relpath(target, self._home)).as_posix(), len(data), _digest(data), is_stray)
        (file := old.with_suffix(".json")).unlink(missing_ok=True)
        file.write_bytes(msgspec.json.encode(note))
        return note

    def _account_for(self, old: Path, target: Path, seen: bytes, was_replaced: bool) -> None:
        self._note(old, target, seen, is_stray=False)
        if (theirs := _settled(old)) == seen:
            return
        self._note(old, target, seen, is_stray=True)  # until it is known to be carried
        if theirs.startswith(seen):

            def tail(now: bytes) -> bytes:
                """Nothing, if their next version has come meanwhile and brought it along."""
                is_there = was_replaced and now.startswith(theirs)
                return b"" if is_there else _joined(seen, now, theirs[len(seen) :])

            _extend(target, tail)
            is_carried = not was_replaced or self._outlast(target, seen, theirs)
        else:
            is_carried = self._merge_into(target, seen, theirs) and self._outlast(target, seen, theirs)
        self._note(old, target, theirs, is_stray=not is_carried)

    def _outlast(self, target: Path, seen: bytes, theirs: bytes) -> bool:
        """A program that reads, changes and writes back may have read the file before its lines were in it."""
        added = set(theirs.splitlines()) - set(seen.splitlines())

        def missing(now: bytes) -> bytes:
            absent = added - set(now.splitlines())
            lines = (line for line in theirs.splitlines(keepends=True) if line.rstrip(b"\r\n") in absent)
            return _joined(b"\n", now, b"".join(lines)) if absent else b""

        inode = target.stat().st_ino
        for _ in range(20):
            deadline = time.monotonic() + _QUIET_SECONDS
            while target.stat().st_ino == inode:
                if time.monotonic() > deadline:
                    return not missing(target.read_bytes())
                time.sleep(0.001)
            # Only a version that is newer than the one we added to shows that the program has read the lines.
            if (extended := _extend(target, missing)) is None:
                return True
            inode = extended
        return False

    def _merge_into(self, target: Path, base: bytes, theirs: bytes) -> bool:
        ours = target.read_bytes()
        if (merged := _merged(base, ours, theirs)) is None:
            return False
        staged = self._folder / "merged"
        staged.unlink(missing_ok=True)
        staged.touch(target.stat().st_mode & 0o777)
        try:
            staged.write_bytes(merged)
            return self.swap_in(staged, target, ours, merged)
        finally:
            staged.unlink(missing_ok=True)


def create(staged: Path, target: Path) -> bool:
    """Put a new file in place, unless another program has just made one there."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(staged, target)
    except FileExistsError:
        return False
    except OSError:  # some file systems have no hard links
        replace(staged, target)
    else:
        unlink(staged)
    return True


def _replace_keeping(staged: Path, target: Path) -> Path:
    """Where two files cannot be swapped. The old one's second name is beside `staged`, and cleared up with it."""
    holder = staged.with_suffix(".held")
    with suppress(OSError):  # some file systems have no hard links
        os.link(target, holder)
    try:
        replace(staged, target)
    except BaseException:
        holder.unlink(missing_ok=True)
        raise
    return holder


def _settled(old: Path) -> bytes:
    deadline = time.monotonic() + _CLOSING_SECONDS
    while is_open_for_writing(old) and time.monotonic() < deadline:
        time.sleep(0.001)
    return old.read_bytes()


def _joined(theirs: bytes, ours: bytes, tail: bytes) -> bytes:
    """What was appended to `theirs`, to be appended to `ours` and still start a line."""
    needs_break = theirs.endswith(b"\n") and ours and not ours.endswith(b"\n")
    return (b"\r\n" if theirs.endswith(b"\r\n") else b"\n") * bool(needs_break) + tail


def _append(location: Path, data: bytes) -> None:
    with location.open("ab", buffering=0) as file:
        file.write(data)


def _extend(location: Path, addition: Callable[[bytes], bytes]) -> int | None:
    """Append what a file's content calls for to that very file, though another may take its name meanwhile.

    Returns its inode, if there was anything to add.
    """
    with open(
        os.open(location, os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)), "r+b", buffering=0
    ) as file:
        if not (data := addition(file.read())):
            return None
        file.write(data)
        return os.fstat(file.fileno()).st_ino


def _merged(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """Both sides' changes, line by line; none if they touch the same lines, or theirs emptied the file."""
    lines = base.splitlines(keepends=True)
    edits = [
        (first, end, side[new_first:new_end])
        for side in (ours.splitlines(keepends=True), theirs.splitlines(keepends=True))
        for kind, first, end, new_first, new_end in SequenceMatcher(None, lines, side).get_opcodes()
        if kind != "equal"
    ]
    result, done = list[bytes](), 0
    for first, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if first < done:
            return None
        result += lines[done:first] + new
        done = end
    return b"".join(result + lines[done:]) if theirs else None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
