"""Whatever people and agents do, in whatever order, the store stays sound."""

import re
from collections import Counter

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from memo_lsp.index.refusal import Refusal
from tests.store_support import fields, names, stock
from tests.support import Project, entry

IDS = st.sampled_from(["a", "b", "c", "d", "7", "端口"])
KEYS = st.sampled_from(["", "port", "gate"])
START = {
    "facts/a": entry("a", "One", key="port"),
    "decisions/b": entry("b", "Two", key="gate", type="decision").replace("\n", "\r\n"),
    "inbox/c": entry("c", "Three, unlike [that](../facts/a.md)", key="port"),
    "inbox/d": entry("d", "Four", key="gate"),
}


class Curator(RuleBasedStateMachine):
    def __init__(self, root, succeeded):
        super().__init__()
        self.project, self.succeeded = stock(Project(root), START), succeeded
        self.project.call("memo.journal", text="Started")
        self.excused = set()

    def texts(self):
        return {name: self.project.read(f"memory/{name}.md") for name in (*names(self.project), "journal")}

    def attempt(self, name, /, **arguments):
        before = self.texts()
        try:
            self.project.call(name, **arguments)
        except Refusal:
            assert self.texts() == before
            return
        self.succeeded[name] += 1
        if name == "memo.rm":  # a link in prose has nowhere to follow a deleted file
            self.excused.add("broken-link")
        after = self.texts()
        assert after == before or after["journal"] != before["journal"]

    def pick(self, data, *folders):
        """Mostly an entry that the step applies to."""
        fitting = [name.split("/")[1] for name in names(self.project) if name.startswith(folders or "")]
        return data.draw(st.sampled_from([*fitting, *fitting, "a"]))

    @rule(id=IDS, key=KEYS, type=st.sampled_from(["fact", "decision"]))
    def propose(self, id, key, type):
        self.attempt("memo/write", id=id, key=key, type=type, conclusion=f"About {id}")

    @rule(data=st.data(), count=st.integers(0, 2))
    def promote(self, data, count):
        replaced = [self.pick(data) for _ in range(count)]
        self.attempt("memo.promote", id=self.pick(data, "inbox"), supersedes=replaced)

    @rule(data=st.data())
    def supersede(self, data):
        self.attempt("memo.supersede", old=self.pick(data), new=self.pick(data))

    @rule(data=st.data(), step=st.sampled_from(["demote", "archive", "restore", "rm"]))
    def move(self, data, step):
        folders = {"restore": ["archive"], "rm": ["inbox"]}.get(step, ["facts", "decisions"])
        self.attempt(f"memo.{step}", id=self.pick(data, *folders))

    @rule(data=st.data())
    def archive_with_successor(self, data):
        self.attempt("memo.archive", id=self.pick(data, "facts", "decisions"), supersededBy=self.pick(data))

    @rule(data=st.data(), new=IDS)
    def rename(self, data, new):
        self.attempt("memo.rename", old=self.pick(data), new=new)

    @rule(data=st.data(), key=KEYS, status=st.sampled_from([None, "active"]))
    def revise(self, data, key, status):
        self.attempt("memo.set", id=self.pick(data), key=key, status=status)

    @invariant()
    def it_validates(self):
        rows = self.project.call("memo/check")["findings"]
        assert {row["code"] for row in rows if row["severity"] in ("error", "warning")} <= self.excused

    @invariant()
    def upstream_would_find_it_sound(self):
        read = {name: fields(self.project, name) for name in names(self.project)}
        assert all(name.split("/")[1] == found["id"] for name, found in read.items())
        forward = {(old, found["id"]) for found in read.values() for old in found["supersedes"]}
        assert forward == {(f["id"], f["superseded_by"]) for f in read.values() if f["superseded_by"]}
        keys = [f["key"] for name, f in read.items() if name.startswith(("facts", "decisions")) and f["key"]]
        assert len(keys) == len(set(keys))
        listed = re.findall(r"(?m)^- `(.*?)`", self.project.read("memory/index.md"))
        assert sorted(listed) == sorted(f["id"] for name, f in read.items() if not name.startswith("archive"))


def test_any_sequence_of_operations_leaves_a_sound_store(tmp_path_factory):
    succeeded = Counter()
    run_state_machine_as_test(
        lambda: Curator(tmp_path_factory.mktemp("store"), succeeded),
        settings=settings(max_examples=20, stateful_step_count=20, phases=[Phase.generate]),
    )
    assert len(succeeded) == 9, f"not every operation was exercised: {succeeded}"
