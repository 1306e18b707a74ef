"""What every door does with an operation: check its arguments, run it on current files, log it."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from ..index.document import Document
from ..index.memory import Memory
from ..index.refusal import BAD_ARGUMENTS, Refusal
from ..index.secrets import mask
from ..index.wording import saved_percent
from ..locale import tr
from ..state import clock
from ..state.query_log import QueryLog, Row
from ..workspace.workspace import Workspace
from .table import Answer, Arguments, Context, Operation

_ATTEMPTS = 3
_LOGGED_CHARS = 80


class Outcome(NamedTuple):
    answer: Answer
    delivered: Callable[[], None]  #: call it once the answer has been written out, and not before


def call(
    workspace: Workspace,
    operation: Operation,
    arguments: Mapping[str, Any],
    *,
    quiet: bool = False,
    has_looked: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
    send: Callable[[Answer], None] = lambda answer: None,
) -> Outcome:
    """Raises `Refusal`, with the reason `bad-arguments` if they do not fit.

    A `quiet` call is not logged. `has_looked` says that the workspace was scanned after the request came.
    `send` is given the answer first, so that nobody waits for the log.
    """
    began = time.time_ns() // 1_000_000
    log = (
        workspace.derived(query_log)
        if operation.for_agents and (operation.command or operation.tool) and not quiet
        else None
    )
    try:
        context = Context(workspace, now(), progress)
        answer = _run(context, operation, _parsed(operation, arguments), has_looked)
    except Refusal as refusal:
        refusal.message = _printable(mask(refusal.message))
        if log:
            row = _row(began, operation, arguments)
            row.ok, row.chars, row.tokens = (
                False,
                len(refusal.message),
                workspace.memory.tokens(refusal.message),
            )
            log.append(row)
        raise
    answer.chars, answer.tokens = len(answer.text), context.memory.tokens(answer.text)
    send(answer)
    if log and answer.text:
        log.append(_described(_row(began, operation, arguments), context.memory, operation, answer))

    def delivered() -> None:
        for action in context.on_delivery:
            action()

    return Outcome(answer, delivered)


def query_log(workspace: Workspace) -> QueryLog:
    return QueryLog(workspace.root)


def now() -> datetime:
    try:
        return clock.now()
    except ValueError as error:
        raise Refusal("bad-setting", str(error)) from None


def _parsed(operation: Operation, arguments: Mapping[str, Any]) -> Arguments:
    """A null argument counts as one left out: models and Lua clients both send them."""
    given = {
        operation.synonyms.get(name, name): value for name, value in arguments.items() if value is not None
    }
    try:
        return msgspec.convert(given, operation.arguments)
    except (msgspec.ValidationError, UnicodeError) as error:
        names = ", ".join(operation.arguments.__struct_encode_fields__)
        problem = str(error).replace("`$.", "`")
        raise Refusal(
            BAD_ARGUMENTS,
            tr("{problem}. {name} takes {names}.", problem=problem, name=operation.name, names=names)
            if names
            else tr("{problem}. {name} takes no arguments.", problem=problem, name=operation.name),
        ) from None


def _run(context: Context, operation: Operation, arguments: Arguments, has_looked: bool) -> Answer:
    """A read is done again if a file changed under it, so that it never mixes two states."""
    workspace = context.workspace
    trusts_watcher = operation.trusts_watcher and workspace.watched
    if not (trusts_watcher or has_looked):
        workspace.refresh()
    wait_for_watcher = workspace.catch_up() if trusts_watcher else lambda: None
    for attempts_left in reversed(range(_ATTEMPTS)):
        context.on_delivery.clear()
        try:
            if operation.layout and operation.layout not in context.memory.homes:
                raise context.memory.absent(operation.layout)
            answer = operation.run(context, arguments)
        except Refusal:
            before = context.memory
            if trusts_watcher:
                workspace.refresh()
            if context.memory is before or not attempts_left:
                raise
            continue
        wait_for_watcher()
        if operation.writes or (
            workspace.verify({place.path for place in answer.places()}) and _is_settled(workspace)
        ):
            break
    return answer


def _is_settled(workspace: Workspace) -> bool:
    before = workspace.memory
    return workspace.refresh_if_changed() or workspace.memory is before


def _row(milliseconds: int, operation: Operation, arguments: Mapping[str, Any]) -> Row:
    value = next((arguments[name] for name in operation.positional[:1] if arguments.get(name)), "")
    shown = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    shown = operation.logged_as(arguments) if operation.logged_as else shown
    return Row(milliseconds, operation.tool or operation.name, _printable(mask(shown[:2000])[:_LOGGED_CHARS]))


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def logged_row(
    memory: Memory, operation: Operation, arguments: Mapping[str, Any], answer: Answer
) -> dict[str, object]:
    """What `call` would log of an answer, for one that is kept to be given later."""
    answer.chars, answer.tokens = len(answer.text), memory.tokens(answer.text)
    row = _row(0, operation, arguments)
    fields: dict[str, object] = msgspec.to_builtins(_described(row, memory, operation, answer))
    return fields


def _described(row: Row, memory: Memory, operation: Operation, answer: Answer) -> Row:
    row.chars, row.tokens, row.hits = answer.chars, answer.tokens, answer.hit_count()
    if place := next(iter(answer.places()), None):
        row.section, row.path, row.line = place.id, place.path, place.line
    if not operation.writes:
        if row.path in memory.files:
            row.whole = memory.document(row.path).derived(_characters)
        elif operation.spares_handbook and memory.handbook:
            row.whole = memory.handbook.document.derived(_characters)
        row.saved_pct = saved_percent(row.chars, row.whole)
    return row


def _characters(document: Document) -> int:
    return sum(map(len, document.lines)) + len(document.lines) - 1
