"""A check that is given one entry and its store."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ...index.document import Document
from ...index.settings import Severity
from ...index.store import Store
from ...index.store.entry import Entry
from ..rules import Problem, Scope, rule

EntryCheck = Callable[[Entry, Store], Iterable[Problem]]


def entry_rule(code: str, severity: Severity) -> Callable[[EntryCheck], EntryCheck]:
    def enter(check: EntryCheck) -> EntryCheck:
        def of_document(document: Document, scope: Scope) -> Iterable[Problem]:
            return check(document.derived(Entry), scope.memory.need_store())

        of_document.__doc__ = check.__doc__
        rule(code, severity, "entry")(of_document)
        return check

    return enter
