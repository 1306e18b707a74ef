"""The payload that opens a conversation, and the deltas that follow it."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..answers.payload.delta import Payload, first_payload, next_payload
from ..answers.payload.gathering import default_budget, gather, shares, unreadable
from ..answers.payload.items import Circumstances
from ..answers.payload.status import next_deadline
from ..checks.budget import reported_findings
from ..index.memory import Memory
from ..index.settings import MIN_BUDGET
from ..index.store.entry import Entry
from ..recall.conversations import start_afresh
from ..state.corrections import corrections
from ..state.sessions import Session, load_session, opened_on, prune_sessions, save_session
from ..workspace.pins import pinning_files
from .checking import scope_of
from .hosts import as_seen_by
from .table import Answer, Arguments, Context, checked_query, operation

NUDGE_PROMPT = 4


class InjectArguments(Arguments):
    session: Annotated[str, Meta(description="This conversation's id, to be told only what changed.")] = ""
    budget: Annotated[int, Meta(ge=MIN_BUDGET, description="In bytes.")] | None = None
    reset: bool = False
    prompt: Annotated[bool, Meta(description="Count this call as a prompt.")] = False
    host: Annotated[str, Meta(description="Leave out what this host loads itself.")] = ""


class StandingEntry(Struct, rename="camel"):
    id: str
    type: str
    scope: str
    key: str | None
    topic: str | None
    tags: list[str]
    status: str
    where: str
    file: str
    hash: str
    line: str
    date: str | None
    verify_when: str | None


class InjectAnswer(Answer, kw_only=True):
    mode: Literal["baseline", "delta", "none"]
    bytes: int
    budget: int
    over_budget: bool  #: whether anything was left out; `text` itself is never over
    entries: list[StandingEntry]
    added: list[str]
    updated: list[str]
    removed: list[str]
    omitted: list[str]
    version: int = 1


@operation("memo/inject", tool="memo_inject", command="inject")
def inject(context: Context, arguments: InjectArguments) -> InjectAnswer:
    """Get the standing memory that a conversation should start with."""
    memory, root = context.memory, context.workspace.root
    name = checked_query("session", arguments.session)
    before = load_session(root, name) if name else None
    budget = arguments.budget or default_budget(memory)
    prompts = (before.prompts if before else 0) + arguments.prompt
    circumstances = circumstances_of(
        context, datetime.fromisoformat(before.started) if before else context.now
    )
    items = gather(memory, as_seen_by(context.workspace, arguments.host, circumstances, budget))
    nudge = "" if before and before.nudged else _nudge(memory)
    unheard = corrections(root, since=before.heard if before else -1)
    sources = before.sources if before else {}
    unread = unreadable(memory, set(sources.values()))
    unknown = {name for name, source in sources.items() if source in unread}
    # A refresh says that it replaces all before it, so it waits until those files can be read.
    is_due = before and (
        before.owes_replacement or (not unknown and _needs_refresh(memory, before, context.now, prompts))
    )
    if before is None or arguments.reset or is_due:
        payload = first_payload(items, shares(memory), budget, replacing=bool(before) and not arguments.reset)
    else:
        remark = nudge if arguments.prompt and prompts >= NUDGE_PROMPT else ""
        said = [(each.before, each.after) for each in unheard]
        payload = next_payload(
            items, shares(memory), budget, before.told, set(before.omitted), remark, said, unknown
        )
    if name:
        after = _advanced(memory, circumstances, before, payload, prompts, nudge)
        sources = sources | {item.id: item.path or item.layout for item in items}
        after = after._replace(sources={name: sources[name] for name in after.told if name in sources})
        after = after._replace(heard=unheard[-1].at if unheard else before.heard if before else 0)
        context.on_delivery.append(lambda: save_session(root, name, after))
        if payload.mode == "baseline":
            context.on_delivery.append(lambda: start_afresh(root, name))
        if before is None:
            context.on_delivery.append(lambda: prune_sessions(root))
    return InjectAnswer(
        text=payload.text,
        mode=payload.mode,
        bytes=len(payload.text.encode()),
        budget=budget,
        over_budget=bool(payload.omitted),
        entries=memory.reused(
            "standing entries", "store", list[StandingEntry], lambda: _standing_entries(context)
        ),
        added=payload.added,
        updated=payload.updated,
        removed=payload.removed,
        omitted=payload.omitted,
    )


def circumstances_of(context: Context, started: datetime | None = None) -> Circumstances:
    workspace, today = context.workspace, context.now.date()
    diary = context.memory.notebook.days.get(today) if context.memory.notebook else None
    stamp = workspace.catalog.stamps.get(diary or "")
    modified = {diary: datetime.fromtimestamp(stamp[0] / 1e9)} if diary and stamp else {}
    findings = reported_findings(scope_of(context))
    return Circumstances(
        context.now, findings, started, modified, pinning_files(workspace), opened_on(workspace.root, today)
    )


def _nudge(memory: Memory) -> str:
    layouts = sorted(memory.layouts, key=lambda layout: (not layout.only_proposes, layout.turn))
    tools = [layout.saving_tool for layout in layouts if layout.saving_tool]
    if not (tools and memory.settings.inject.nudge):
        return ""
    named = " or ".join(tools[:2])
    return f"If this conversation has reached a conclusion that will still matter later, {named} saves it."


def _needs_refresh(memory: Memory, session: Session, now: datetime, prompts: int) -> bool:
    settings = memory.settings.inject
    elapsed = (now - datetime.fromisoformat(session.baseline_at)) / timedelta(milliseconds=1)
    return 0 < settings.refresh_interval_ms <= elapsed or (
        0 < settings.refresh_after_messages <= prompts - session.baseline_prompt
    )


def _advanced(
    memory: Memory,
    circumstances: Circumstances,
    before: Session | None,
    payload: Payload,
    prompts: int,
    nudge: str,
) -> Session:
    settings, now = memory.settings.inject, circumstances.now
    kept = before if payload.mode != "baseline" else None
    baseline_at = datetime.fromisoformat(kept.baseline_at) if kept else now
    baseline_prompt = kept.baseline_prompt if kept else prompts
    deadline = next_deadline(memory.notebook, circumstances)
    if settings.refresh_interval_ms:
        deadline = min(deadline, baseline_at + timedelta(milliseconds=settings.refresh_interval_ms))
    will_nudge = bool(nudge) and nudge not in payload.text
    refresh_prompt = settings.refresh_after_messages and baseline_prompt + settings.refresh_after_messages
    return Session(
        told=payload.told,
        omitted=payload.omitted,
        started=before.started if before else now.isoformat(),
        baseline_at=baseline_at.isoformat(),
        deadline=deadline.isoformat(),
        prompts=prompts,
        baseline_prompt=baseline_prompt,
        due_prompt=min(filter(None, (NUDGE_PROMPT * will_nudge, refresh_prompt)), default=0),
        nudged=bool(before and before.nudged) or (bool(nudge) and not will_nudge),
    )


def _standing_entries(context: Context) -> list[StandingEntry]:
    store = context.memory.store
    return [_standing(context, entry) for entry in store.standing] if store else []


def _standing(context: Context, entry: Entry) -> StandingEntry:
    return StandingEntry(
        id=entry.id,
        type=entry.type,
        scope=entry.scope,
        key=entry.key,
        topic=entry.topic,
        tags=entry.tags,
        status=entry.status,
        where=entry.folder,
        file=context.workspace.catalog.location_of(entry.path),
        hash=entry.hash,
        line=entry.conclusion,
        date=str(entry.date) if entry.date else entry.get("date"),
        verify_when=entry.verify_when,
    )
