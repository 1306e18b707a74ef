"""What a hook tells the agent once it has had to load the memory."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

from ...answers.payload.gathering import MAX_CONTEXT_BYTES
from ...index.framing import escaped
from ...operations import Outcome, call
from ...operations.calling import logged_row, now
from ...operations.checking import CheckAnswer
from ...operations.hosts import hook_budget
from ...operations.inject import InjectAnswer
from ...operations.table import operation_named
from ...state.sessions import load_session, note_opened, opened_on, session_file
from ...state.stamps import Stamp
from ...workspace.reusing import KeptAnswers
from ...workspace.roots import deciding_stamps, find_root
from ...workspace.workspace import Workspace
from .bookmarks import Bookmark, save_bookmark
from .events import Event
from .openings import is_opening, keep_opening
from .recalling import Recall, recall_with

_MAX_FINDINGS_BYTES = 3_000


def respond(event: Event, owes_baseline: bool) -> tuple[str, Callable[[], None]]:
    """The text, if any, and what to call once it has been written out."""
    begun = time.time_ns()
    workspace = Workspace(find_root(Path(event.folder)))
    workspace.reuse = kept = KeptAnswers(workspace, begun)
    catalog = workspace.catalog
    for path in filter(None, map(catalog.find, event.touched_markdown)):
        note_opened(workspace.root, path, now().date())
    # Made first, so that whatever changes while we work breaks it.
    stamps = deciding_stamps(workspace, Path(event.folder))
    stamps |= {catalog.location_of(path): known for path, known in catalog.stamps.items()}
    bookmark = _bookmark(event, workspace, stamps)
    # Some faults, such as a stray text, can end with no change that a stamp would show.
    is_repeatable = is_opening(event, workspace.root) and not workspace.memory.faults
    findings = _findings(workspace, list(filter(None, map(catalog.find, event.written))))
    payload = None
    if event.takes_payload and bookmark.has_memory:
        budget = hook_budget(workspace.memory, spent=len(f"{findings}\n\n".encode()) if findings else 0)
        payload = _inject(event, workspace, budget, owes_baseline)
    text = "\n\n".join(filter(None, (findings, payload and payload.answer.text)))
    recall = _recall(event, workspace, payload)
    if len(f"{text}\n\n{recall.text}".encode()) > MAX_CONTEXT_BYTES:
        recall = Recall()

    def delivered() -> None:
        if payload:
            payload.delivered()
        recall.delivered()
        kept.save()
        if event.takes_payload:
            is_doubtful = any(map(workspace.is_racy, workspace.catalog.files))
            save_bookmark(event, Bookmark(history=event.history) if is_doubtful else bookmark)
        if payload and payload.answer.text and is_repeatable:
            row = logged_row(workspace.memory, operation_named("memo/inject"), {}, payload.answer)
            stamps.update(workspace.catalog.depends_on | stamps)  # with the settings that the host has read
            keep_opening(event, bookmark, stamps, begun, (payload.answer.text, row))

    return "\n\n".join(filter(None, (text, recall.text))), delivered


def _recall(event: Event, workspace: Workspace, payload: Outcome | None) -> Recall:
    answer = cast("InjectAnswer | None", payload and payload.answer)
    try:
        return recall_with(
            event, workspace, answer.text if answer else "", bool(answer and answer.mode == "baseline")
        )
    except Exception as error:  # the payload must still go out
        print(f"memo-lsp recall: {error}", file=sys.stderr)
        return Recall()


def _inject(event: Event, workspace: Workspace, budget: int, owes_baseline: bool) -> Outcome:
    if event.moment == "start":
        reset = owes_baseline or event.source not in event.host.remembering_starts
        if event.source == "fork":
            _inherit(workspace.root, event.session)
    else:
        session = load_session(workspace.root, event.session)
        reset = owes_baseline or bool(session and event.host.may_have_compacted(session))
    arguments = {
        "session": event.session,
        "host": event.host.name,
        "budget": budget,
        "reset": reset,
        "prompt": event.counts_as_prompt,
    }
    return call(workspace, operation_named("memo/inject"), arguments, has_looked=True)


def _inherit(root: Path, session: str) -> None:
    """A fork holds what its parent was told. No host names the parent, so it is taken to be the latest."""
    own = session_file(root, session)
    with suppress(OSError, ValueError):  # there is none, so the fork gets a baseline
        if not own.exists():
            own.write_bytes(max(own.parent.glob("*.json"), key=os.path.getmtime).read_bytes())


def _findings(workspace: Workspace, paths: list[str]) -> str:
    if not paths:
        return ""
    answer = cast(
        "CheckAnswer", call(workspace, operation_named("memo/check"), {"paths": paths}, quiet=True).answer
    )
    if not answer.findings:
        return ""
    text = f"memo-lsp checked the memory that was just edited:\n{escaped(answer.text)}"
    if len(text.encode()) <= _MAX_FINDINGS_BYTES:
        return text
    whole_lines = text.encode()[:_MAX_FINDINGS_BYTES].rpartition(b"\n")[0].decode()
    return f"{whole_lines}\n… memo_check lists all {len(answer.findings):,}."


def _bookmark(event: Event, workspace: Workspace, stamps: dict[str, Stamp | None]) -> Bookmark:
    return Bookmark(
        root=str(workspace.root),
        has_memory=bool(workspace.memory.kept),
        stamps={location: list(known) if known else None for location, known in stamps.items()},
        history=event.history,
        opened=opened_on(workspace.root, now().date()),
    )
