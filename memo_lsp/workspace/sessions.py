"""What each conversation has been told, shared by all doors. A hook imports this on its quick path.

So it needs only the standard library. Nothing here raises: lost or damaged state means a new baseline.
"""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from .user_folders import digest, workspace_state

KEPT_DAYS = 30
_VERSION = 1


class Session(NamedTuple):
    told: dict[str, str]  #: each item's gist, by id
    omitted: list[str]
    started: str  #: times are local, in ISO form
    baseline_at: str
    deadline: str  #: until then, the clock alone changes nothing
    prompts: int = 0
    baseline_prompt: int = 0  #: the count of prompts at the last baseline
    due_prompt: int = 0  #: at this prompt there is something to say even if nothing has changed; 0 for never
    nudged: bool = False

    def is_quiet(self, now: datetime) -> bool:
        """Whether the next prompt needs no word, given that no file has changed."""
        is_due = 0 < self.due_prompt <= self.prompts + 1
        return not is_due and self.deadline > now.isoformat() >= self.baseline_at


def session_file(root: Path, session_id: str) -> Path:
    return workspace_state(root) / "sessions" / f"{digest(session_id)}.json"


def load_session(root: Path, session_id: str) -> Session | None:
    try:
        fields = _read(session_file(root, session_id))
        session = Session(**fields) if fields.pop("version") == _VERSION else None
        return session if session and _is_sound(session) else None
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _is_sound(session: Session) -> bool:
    moments = [datetime.fromisoformat(at) for at in (session.started, session.baseline_at, session.deadline)]
    return (
        all(moment.tzinfo is None for moment in moments)
        and all(isinstance(text, str) for text in (*session.told.values(), *session.omitted))
        and all(isinstance(n, int) for n in (session.prompts, session.baseline_prompt, session.due_prompt))
    )


def save_session(root: Path, session_id: str, session: Session) -> None:
    _write(session_file(root, session_id), {"version": _VERSION, **session._asdict()})


def prune_sessions(root: Path) -> None:
    """Delete the state of conversations that have been idle for a month."""
    with suppress(OSError):
        for file in session_file(root, "").parent.iterdir():
            if file.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                file.unlink()


def opened_on(root: Path, day: date) -> list[str]:
    """The paths that an agent was seen to read that day."""
    try:
        return [str(path) for path in _read(workspace_state(root) / "opened.json")[str(day)]]
    except (OSError, ValueError, TypeError, KeyError):
        return []


def note_opened(root: Path, path: str, day: date) -> None:
    if path not in (known := opened_on(root, day)):
        _write(workspace_state(root) / "opened.json", {str(day): [*known, path]})


def _read(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _write(file: Path, value: object) -> None:
    partial = file.with_suffix(f".{os.getpid()}.tmp")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(json.dumps(value), "ascii")
        os.replace(partial, file)
