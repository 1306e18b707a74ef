"""A hook that reuses what the last one worked out says the same, and does not read the files that are as they were."""

import json
import random
import time

import msgspec
import pytest

from memo_lsp.discovery import reading
from memo_lsp.index.refusal import Refusal
from memo_lsp.operations import OPERATIONS, call
from memo_lsp.workspace.reusing import KeptAnswers
from memo_lsp.workspace.workspace import Workspace
from tests.support import entry

SEPTEMBER = ".ofttold/diary/journal/2026-09-30.md"
TODAY = ".ofttold/diary/journal/2026-11-08.md"
FACT = "memory/facts/seat-hold.md"


@pytest.fixture
def inject(harbor, monkeypatch):
    """As a new hook does. It gives the answer, and which of some telling files were read."""
    harbor.write(SEPTEMBER, "## 09:00 Lanes\n\n车道按米算\n")
    read, read_text = [], reading.read_text
    monkeypatch.setattr(reading, "read_text", lambda location: read.append(location) or read_text(location))

    def inject(wait=0.06):
        time.sleep(wait)  # nothing is kept that rests on a file of the present clock tick
        read.clear()
        workspace = Workspace(harbor.root)
        workspace.reuse = kept = KeptAnswers(workspace, time.time_ns())
        answer = call(workspace, OPERATIONS["memo/inject"], {}).answer
        kept.save()
        paths = {path for path in (SEPTEMBER, FACT, "MEMO.md") if str(harbor.root / path) in read}
        return json.loads(msgspec.json.encode(answer)), paths

    return inject


def test_only_what_has_changed_is_read_again(harbor, inject, monkeypatch):
    assert inject() == (harbor.call("memo/inject"), {SEPTEMBER, FACT, "MEMO.md"})
    for change, read in [
        (lambda: None, set()),
        (lambda: monkeypatch.setenv("MEMO_LSP_NOW", "2026-11-09T08:00"), set()),
        (lambda: harbor.write(TODAY, "## 09:00 Refunds\n\nDone.\n"), set()),
        (
            lambda: harbor.call("memo/rememberNote", text="Grease the crane", kind="task", due="2026-12-01"),
            set(),
        ),
        (lambda: harbor.replace("MEMO.md", "## 1", "## 1 New"), {"MEMO.md"}),
        (lambda: harbor.replace(".ofttold/memory.md", "车道按米算", "车道"), {SEPTEMBER}),
        (lambda: harbor.write("memory/facts/tides.md", entry("tides")), {FACT}),
    ]:
        change()
        assert inject() == (harbor.call("memo/inject"), read)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_answer_is_that_of_a_plain_reading(harbor, inject, monkeypatch, seed):
    chance = random.Random(seed)
    pick = chance.choice

    def an_entry():
        fields = {"key": pick("ab"), "verify_when": pick(["null", "2026-11-09", "2026-12-01"])}
        sound = entry(pick("xyz"), pick(["One", "Two <b>"]), tags=pick(["[]", "[pinned]"]), **fields)
        return pick([sound, sound, "No fields\n", b"\xff", f"{sound}<<<<<<< a\n=======\n>>>>>>> b\n"])

    changes = [
        lambda: harbor.write(f"memory/{pick(['facts', 'inbox'])}/{pick('xyz')}.md", an_entry()),
        lambda: (harbor.root / f"memory/facts/{pick('xyz')}.md").unlink(missing_ok=True),
        lambda: harbor.write(
            pick([SEPTEMBER, TODAY]), pick(["发布 refunds", "车道按米算", "末班船", b"\xff"])
        ),
        lambda: harbor.write("MEMO.md", pick(["## 1. One\n", "## 1. Two\n## 2. Three\n", b"\xff"])),
        lambda: monkeypatch.setenv("MEMO_LSP_NOW", f"2026-{pick(['11-08', '11-10', '12-02'])}T08:00"),
        lambda: harbor.write(
            ".memo.toml", f"[store]\ndueWithin = {pick([0, 30])}\n[notebook]\nanchorCap = 2\n"
        ),
    ]
    for _ in range(25):
        pick(changes)()
        assert inject(wait=pick([0, 0.06, 0.06]))[0] == harbor.call("memo/inject")


def test_a_file_that_could_not_be_read_is_tried_again(harbor, inject, monkeypatch):
    read_text = reading.read_text

    def locked(location):
        if location == str(harbor.root / FACT):
            raise Refusal("unreadable", "Another program has it open.")
        return read_text(location)

    with monkeypatch.context() as patch:
        patch.setattr(reading, "read_text", locked)
        assert f"not told here in full: {FACT}" in inject()[0]["text"]
    assert inject()[0] == harbor.call("memo/inject")


def test_a_damaged_answer_costs_only_time(harbor, inject, isolated):
    answer, read = inject()
    for file in isolated.rglob("prepared/*"):
        header, line = file.read_text("ascii").splitlines()
        file.write_text(f"{header}\n{json.dumps(['', dict.fromkeys(json.loads(line)[1], 7)])}\n")
    assert inject() == (answer, read)
    assert inject() == (answer, set())
