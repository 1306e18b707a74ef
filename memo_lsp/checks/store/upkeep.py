"""Entries in the wrong place or due for review, and the store's own files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...index.dates import add_months
from ...index.document import Document
from ...index.store import CONFIG, INDEX, Store
from ...index.store.entry import Entry
from ...index.wording import counted
from ..rules import TOP, Problem, Scope, memory_rule, rule
from .entry_rule import entry_rule
from .offers import archiving, command, deleting, setting

_REBUILD = command("Rebuild the index", "index", safe=True)
_TIDY = command("Move superseded entries to the archive", "tidy", safe=True)


@entry_rule("inbox-not-active", "warning")
def inbox_not_active(entry: Entry, store: Store) -> Iterator[Problem]:
    """A candidate's status is not `active`. Make it so, or delete the candidate."""
    if entry.folder == "inbox" and entry.status not in ("active", ""):
        fixes = [setting(entry, "status", "active"), deleting(store, entry)]
        yield Problem(entry.span("status"), f"A candidate should be active, not {entry.status}.", fixes)


@entry_rule("superseded-not-archived", "warning")
def superseded_not_archived(entry: Entry, _: Store) -> Iterator[Problem]:
    """An entry that was replaced is not in `archive/`."""
    if entry.superseded_by and entry.folder != "archive":
        fixes = [_TIDY] if entry.status == "superseded" else []
        yield Problem(entry.span("superseded_by"), "This was superseded, so it belongs in archive/.", fixes)


@entry_rule("standing-not-active", "warning")
def standing_not_active(entry: Entry, store: Store) -> Iterator[Problem]:
    """A file in `facts/` or `decisions/` is not `active`, so no agent is told of it."""
    if entry.accepted and entry.status not in ("active", ""):
        fixes = [archiving(store, entry)]
        if not entry.superseded_by:
            fixes.append(command("Make it active", "set", id=store.id_of(entry), status="active"))
        message = f"This is {entry.status}, so no agent is told of it. Archive it, or make it active."
        yield Problem(entry.span("status"), message, fixes)


@rule("review-due", "warning", "entry")
def review_due(document: Document, scope: Scope) -> Iterator[Problem]:
    """A standing entry's `verify_when` has come. It stays in force until you act.

    `verify_when` takes a date, or a time from the entry's own date such as `in 3 months` or `两周后`.
    Any other words are a note to yourself, and never fall due.
    """
    entry = document.derived(Entry)
    if not (entry.standing and entry.due):
        return
    overdue = (scope.today - entry.due).days
    if overdue >= -scope.memory.settings.store.due_within:
        when = f"{counted(overdue, 'day')} ago" if overdue > 0 else f"on {entry.due}"
        message = f"This {'was' if overdue > 0 else 'is'} due for review {when}. Is it still true?"
        later = setting(entry, "verify_when", str(add_months(scope.today, 3)))
        keeping = later._replace(title="Still true, ask again in 3 months")
        yield Problem(
            entry.span("verify_when"), message, [keeping, archiving(scope.memory.need_store(), entry)]
        )


@entry_rule("index-stale", "warning")
def index_stale(entry: Entry, store: Store) -> Iterator[Problem]:
    """A standing entry is not in `index.md`. This is not reported if git ignores the index."""
    index = None if store.index_is_ignored else store.file(INDEX)
    if entry.standing and index and not index.fault and entry.id not in index.derived(_listed_ids):
        yield Problem(entry.span("id"), "index.md does not list this entry. Rebuild it.", [_REBUILD])


def _listed_ids(index: Document) -> set[str]:
    return set(re.findall(r"`([^`\n]+)`", index.source()))


@memory_rule("index-missing", "warning")
def index_missing(scope: Scope) -> Iterator[Problem]:
    """The store has no `index.md`. This is not reported if the store's `.gitignore` lists the index."""
    if (store := scope.memory.store) and not store.index_is_ignored and not store.file(INDEX):
        yield Problem(
            TOP, "The store has no index. `memo-lsp index` makes it.", [_REBUILD], path=store.path(INDEX)
        )


@memory_rule("config-missing", "warning")
def config_missing(scope: Scope) -> Iterator[Problem]:
    """The store has no `memory.config.json`.

    Its budget is then 3,072 bytes, and new entries take this folder's scope.
    """
    if (store := scope.memory.store) and not store.file(CONFIG):
        fix = command("Add the store's missing files", "init", layout="store")
        yield Problem(
            TOP, "The store has no config. `memo-lsp init store` adds it.", [fix], path=store.path(CONFIG)
        )


@memory_rule("bad-config", "error")
def bad_config(scope: Scope) -> Iterator[Problem]:
    """`memory.config.json` is not a JSON object.

    Reading goes on with the defaults, but no entry can be added. One unusable value is only a warning.
    """
    if not (store := scope.memory.store) or not (document := store.file(CONFIG)):
        return
    if (fault := store.config.fault) and fault.code == "bad-config":
        yield Problem(document.line_span(fault.line), fault.message, path=fault.path)
    for key in store.config.unusable:
        line = next((at for at, text in enumerate(document.lines) if key in text), 0)
        message = f"`{key}` is ignored. Make it {'a string' if key == 'scope' else 'a number of bytes'}."
        yield Problem(document.line_span(line), message, path=document.path, severity="warning")
