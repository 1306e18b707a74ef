"""The one way in which a user's files are written."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...changes.change import Change
from ...index.files import MAX_FILE_BYTES, MAX_FILE_LINES
from ...index.memory import Memory
from ...index.refusal import Refusal
from ...locale import tr
from ...state.prepared import drop_outdated
from ..workspace import Workspace
from .batches import note_record
from .displacing import create
from .intents import Home, Intent, Step, digest_of, fingerprint, homes_of
from .system import replace, unlink


class _Write(NamedTuple):
    step: Step
    content: bytes | str | None  #: a link's content is where it leads
    like: Path  #: the file whose permissions it takes
    was: bytes | None = None  #: the bytes that it displaces, unless that is a link or nothing
    takes_tail: bool = False  #: what was appended to those bytes since is kept, and is no reason to stop
    withheld: int = 0  #: the permissions that it must not have


class _OvertakenError(Exception):
    """A program that takes no lock wrote a file while we were about to."""


def commit(workspace: Workspace, home_path: str, plan: Callable[[Memory], Change]) -> Change:
    """Plan a change under the lock of the memory at `home_path`, and write all of it or none."""
    home = Home(workspace.catalog, home_path)
    if not home.private.exists() or workspace.buffers:
        _refuse_unsaved(workspace, plan(workspace.memory))  # so that a refusal leaves no trace
    with _writing(workspace), home.locked():
        for attempts_left in reversed(range(3)):
            workspace.refresh()
            memory = workspace.saved_memory()
            change = plan(memory)
            _refuse_unsaved(workspace, change)
            home.catalog = workspace.catalog
            with suppress(_OvertakenError):
                # A program that never stops appending would otherwise keep us out for good.
                writes = [
                    each._replace(takes_tail=not attempts_left) for each in _writes(home, memory, change)
                ]
                record = _write(home, change.summary, writes, change.folders, change.undone)
                change.id = record.name if record else ""
                note_record(workspace, home, record)
                with suppress(OSError):  # they may hold words that have just been forgotten
                    drop_outdated(workspace.root)
                return change
    raise Refusal("busy", tr("Another program keeps changing these files. Nothing was changed; try again."))


def undo(workspace: Workspace, expected: str = "") -> Change:
    """Reverse the latest change, if its files are as it left them. `expected` is its id or its summary."""
    known = [(int(record.name), home) for home in homes_of(workspace.catalog) for record in home.records()]
    if not known:
        raise Refusal("nothing-to-undo", tr("There is no change to undo."))
    home = max(known, key=lambda pair: pair[0])[1]
    with _writing(workspace), home.locked():
        record = next(reversed(home.records()), None)
        if not (record and (intent := home.read(record))):
            raise Refusal("nothing-to-undo", tr("The record of the latest change is gone or damaged."))
        if expected and expected not in (record.name, intent.summary):
            raise Refusal(
                "changed-since",
                tr("Nothing was undone, as a later change came: {summary}", summary=intent.summary),
            )
        is_ours = home.is_vouched_for(intent)
        writes = [
            _reversal(workspace, home, record / f"{n}.before", step, is_ours)
            for n, step in enumerate(intent.steps)
        ]
        try:
            own_record = _write(home, f"Undo: {intent.summary}", writes[::-1], [])
        except _OvertakenError as error:
            raise Refusal(
                "changed-since", tr("Nothing was undone, as a file has just changed: {path}", path=error)
            ) from None
        for used in filter(None, (own_record, record)):
            shutil.rmtree(used)
    return Change(intent.undone or f"Undone: {intent.summary}", id=record.name)


@contextmanager
def _writing(workspace: Workspace) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = error.filename2 or error.filename or workspace.root
        raise Refusal(
            "write-failed",
            tr("{cause}. Nothing was changed. Cannot write {where}", cause=error.strerror, where=where),
        ) from error
    finally:
        workspace.refresh()


def _refuse_unsaved(workspace: Workspace, change: Change) -> None:
    for path in change.writes:
        _refuse_if_unsaved(workspace, path)


def _refuse_if_unsaved(workspace: Workspace, path: str) -> None:
    if workspace.is_unsaved(path):
        raise Refusal(
            "unsaved-changes",
            tr("A file has unsaved edits. Save it, then try again: {path}", path=path),
            path=path,
        )


def _writes(home: Home, memory: Memory, change: Change) -> Iterator[_Write]:
    """New files first and deletions last, so that at no moment is anything only in our staging folder."""
    catalog, read = home.catalog, dict[str | None, bytes]()

    def location(path: str) -> Path:
        return Path(catalog.location_of(path))

    def write(path: str, before: str | None, content: bytes | str | None, like: str, is_link: bool) -> _Write:
        if not before and not location(path).parent.resolve().is_relative_to(home.folder.resolve()):
            raise Refusal(
                "outside-workspace",
                tr(
                    "A file would be written outside its folder: {path}, outside {folder}",
                    path=path,
                    folder=home.folder,
                ),
            )
        inside = Path(os.path.relpath(location(path), home.folder)).as_posix()
        return _Write(
            Step(inside, before, _fingerprint_of(content), is_link), content, location(like), read.get(before)
        )

    def as_read(path: str) -> str:
        data = (change.neighbours.get(path) or memory.document(path)).readable().text.source.encode()
        read[digest := digest_of(data)] = data
        return digest

    def withheld(path: str) -> int:
        """A copy is as private as its sources. A new file may have text from any that changes with it."""
        if layout := next((each for each in memory.layouts if path in each.generated_paths(memory)), None):
            return _kept_from_others(
                location(f.path) for f in memory.files_of(layout.name) if f.traits.stands
            )
        is_new = path not in memory.files and path not in change.neighbours and path not in moved_from
        return _kept_from_others(location(each) for each in change.writes if is_new and each in memory.files)

    for path, default in change.defaults.items():
        if not os.path.lexists(location(path)):
            yield write(path, None, default.encode(), path, False)
    moved_from = {new: old for old, new in change.moves.items()}
    for path, text in sorted(
        change.writes.items(), key=lambda pair: (pair[1] is None, pair[0] in memory.files)
    ):
        if text is None:
            is_link = location(path).is_symlink()
            yield write(path, fingerprint(location(path)) if is_link else as_read(path), None, path, is_link)
            continue
        data, origin = text.source.encode(), moved_from.get(path, path)
        if len(data) > MAX_FILE_BYTES or text.line_count > MAX_FILE_LINES:
            raise Refusal(
                "too-large",
                tr(
                    "A file would grow past 16 MiB or {max_file_lines:,} lines. Split it: {path}",
                    path=path,
                    max_file_lines=MAX_FILE_LINES,
                ),
            )
        if path in memory.files or path in change.neighbours:
            yield write(path, as_read(path), data, path, False)._replace(withheld=withheld(path))
        elif os.path.lexists(location(path)):
            raise Refusal("exists", tr("A file is in the way. Move it, then try again: {path}", path=path))
        elif origin != path and location(origin).is_symlink():
            yield write(path, None, os.readlink(location(origin)), path, True)
            yield write(str(location(origin).resolve()), as_read(origin), data, origin, False)
        else:
            yield write(path, None, data, origin, False)._replace(withheld=withheld(path))


def _kept_from_others(sources: Iterable[Path]) -> int:
    """The permissions of the group, and of everyone else, if one of these files lets them not read."""
    withheld = 0
    for source in sources:
        with suppress(OSError):
            mode = source.stat().st_mode
            withheld |= stat.S_IRWXG * (not mode & stat.S_IRGRP) | stat.S_IRWXO * (not mode & stat.S_IROTH)
    return withheld


def _reversal(workspace: Workspace, home: Home, kept: Path, step: Step, is_vouched_for: bool) -> _Write:
    path = home.catalog.path_of(os.path.normpath(home.folder / step.path))
    is_ours = is_vouched_for or home.catalog.find(str(home.target(step))) or home.owns(step)
    if not is_ours or fingerprint(kept) != step.before:
        raise Refusal(
            "changed-since", tr("Nothing was undone, as a file's record is damaged: {path}", path=path)
        )
    if fingerprint(home.target(step)) != step.after:
        raise Refusal(
            "changed-since", tr("Nothing was undone, as a file has been edited since: {path}", path=path)
        )
    _refuse_if_unsaved(workspace, path)
    was = home.target(step).read_bytes() if step.after and not step.is_link else None
    if was is not None and digest_of(was) != step.after:
        raise Refusal(
            "changed-since", tr("Nothing was undone, as a file has just changed: {path}", path=path)
        )
    content = os.readlink(kept) if kept.is_symlink() else kept.read_bytes() if step.before else None
    return _Write(Step(step.path, step.after, step.before, step.is_link), content, kept, was)


def _fingerprint_of(content: bytes | str | None) -> str | None:
    return digest_of(content) if isinstance(content, bytes) else content and f"link {content}"


def _write(
    home: Home, summary: str, writes: list[_Write], folders: list[str], undone: str = ""
) -> Path | None:
    """Stage and read back, record the intent, replace, and flush. Returns the record, if anything changed."""
    for folder in folders:
        os.makedirs(home.catalog.location_of(folder), exist_ok=True)
    writes = [write for write in writes if write.step.before != write.step.after]
    if not writes:
        return None
    steps = [write.step for write in writes]
    home.pending.mkdir()
    begun = 0
    try:
        for number, write in enumerate(writes):
            _stage(home, number, write)
        home.vouch_for(intent := Intent(summary, steps, undone=undone))
        _save(home.pending / "intent.tmp", msgspec.json.encode(intent))
        replace(home.pending / "intent.tmp", home.pending / "intent.json")
        _flush(home.pending)
        for number, write in enumerate(writes):
            if not _put(home, home.pending / f"{number}.after", write):
                raise _OvertakenError(write.step.path)
            begun += 1
        for folder in {str(home.target(step).parent) for step in steps}:
            _flush(Path(folder))
        return home.finish()
    except BaseException:
        try:
            for number, write in reversed(list(enumerate(writes[:begun]))):
                if (
                    isinstance(write.content, bytes) and write.was is not None
                ):  # others may have appended since
                    kept = home.pending / f"{number}.before"
                    home.displaced.swap_in(kept, home.target(write.step), write.content, write.was)
            home.roll_back(list(enumerate(steps[: begun + 1])))
        except OSError as error:
            message = tr(
                "A write failed, and so did taking it back ({error}). The old text is in {pending}.",
                error=error,
                pending=home.pending,
            )
            raise Refusal("write-failed", message) from error
        raise


def _put(home: Home, staged: Path, write: _Write) -> bool:
    """Do one step, and say whether its file was still as we had read it."""
    step, target = write.step, home.target(write.step)
    if write.was is not None and isinstance(write.content, bytes):
        with suppress(FileNotFoundError):
            return home.displaced.swap_in(staged, target, write.was, write.content, write.takes_tail)
        return False
    if fingerprint(target) != step.before:
        return False
    if step.before is None and not step.is_link:
        return create(staged, target)
    if write.was is not None:
        home.displaced.remove(target, write.was)
    elif step.after is None:
        unlink(target)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        replace(staged, target)
    return True


def _stage(home: Home, number: int, write: _Write) -> None:
    target, step = home.target(write.step), write.step
    before, after = home.pending / f"{number}.before", home.pending / f"{number}.after"
    if step.before and step.is_link:
        before.symlink_to(os.readlink(target))
    elif write.was is not None and target.is_file():
        if not target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise Refusal(
                "write-failed", tr("Nothing was changed, as a file is read-only: {target}", target=target)
            )
        if target.stat().st_nlink > 1 and write.content is not None:
            message = tr(
                "Nothing was changed, as a file has a second name, a hard link, and the two would part. "
                "Make it a symbolic link: {target}",
                target=target,
            )
            raise Refusal("write-failed", message)
        _save(before, write.was, target)
    if isinstance(write.content, str):
        after.symlink_to(write.content)
    elif write.content is not None:
        _save(after, write.content, write.like, write.withheld)
        if fingerprint(after) != step.after:
            raise Refusal(
                "write-failed", tr("A file did not read back as it was written: {path}", path=step.path)
            )


def _save(location: Path, data: bytes, like: Path | None = None, withheld: int = 0) -> None:
    with location.open("xb") as file:
        if like and like.exists():
            shutil.copymode(like, location)
            with suppress(AttributeError, OSError):  # Windows has no owners; only root may give a file away
                os.chown(location, like.stat().st_uid, like.stat().st_gid)
        if withheld:
            location.chmod(stat.S_IMODE(location.stat().st_mode) & ~withheld)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _flush(folder: Path) -> None:
    with suppress(OSError):  # Windows, and some file systems, cannot flush a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
