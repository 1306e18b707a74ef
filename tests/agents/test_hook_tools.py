import json
import os

import pytest

from tests.agents.support import EVENTS, Conversation, context_of
from tests.support import Project, copy_example

DIARY = ".ofttold/diary/journal/2026-11-08.md"


@pytest.mark.parametrize("host", EVENTS)
def test_a_write_to_a_standing_entry_is_denied_in_the_hosts_own_words(harbor, host):
    reply = json.loads(Conversation(harbor, host).write("before", "memory/facts/new.md"))
    if host == "cursor":
        reason = reply["agent_message"]
        assert reply == {"permission": "deny", "user_message": reason, "agent_message": reason}
    elif host == "gemini":
        reason = reply["reason"]
        assert reply == {"decision": "deny", "reason": reason}
    else:
        reason = reply["hookSpecificOutput"]["permissionDecisionReason"]
        denial = {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
        assert reply == {"hookSpecificOutput": denial}
    assert "memory_write" in reason and "memory/facts/" in reason


@pytest.mark.parametrize(
    ("path", "is_denied"),
    [
        ("memory/decisions/release-window.md", True),
        ("memory/archive/deep/notes.txt", True),
        ("memory/inbox/../facts/new.md", True),
        ("memory/Facts/new.md", True),
        ("services/api/memory/facts/new.md", True),
        ("memory/inbox/new.md", False),
        ("memory/facts-old.md", False),
        ("docs/decisions/0001.md", False),
        (DIARY, False),
    ],
)
def test_only_a_stores_own_folders_are_guarded(harbor, path, is_denied):
    copy_example(harbor.root / "services/api")
    assert bool(Conversation(harbor).write("before", harbor.root / path)) == is_denied


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_is_no_way_round(harbor):
    (harbor.root / "shortcut").symlink_to("memory/facts")
    assert "deny" in Conversation(harbor).write("before", "shortcut/seat-hold.md")


def test_a_patch_may_not_move_a_candidate_in_but_a_viewer_may_look(harbor):
    patch = (
        "*** Begin Patch\n*** Update File: memory/inbox/a.md\n*** Move to: memory/facts/a.md\n*** End Patch"
    )
    assert "deny" in Conversation(harbor, "codex").send(
        "before", tool_name="apply_patch", tool_input={"command": patch}
    )
    for command, is_denied in (("view", False), ("str_replace", True)):
        arguments = {"command": command, "path": "memory/facts/seat-hold.md"}
        reply = Conversation(harbor, "dsh").send(
            "before", tool_name="str_replace_editor", tool_input=arguments
        )
        assert bool(reply) == is_denied


def test_a_shared_server_is_kept_to_the_project_at_hand(harbor, tmp_path):
    def denial(**arguments):
        return Conversation(harbor, "dsh").send(
            "before", tool_name="mcp__memo__remember_note", tool_input=arguments
        )

    assert denial(root=str(harbor.root)) == denial(root=str(harbor.root / "memory")) == ""
    for wrong in ({}, {"root": "."}, {"root": str(Project(tmp_path / "other").root)}):
        assert (
            str(harbor.root) in json.loads(denial(**wrong))["hookSpecificOutput"]["permissionDecisionReason"]
        )


@pytest.mark.parametrize("host", EVENTS)
def test_an_edit_is_answered_with_that_files_findings(harbor, host):
    conversation = Conversation(harbor, host)
    conversation.start()
    harbor.write("memory/inbox/broken.md", "no front matter\n")
    text = harbor.read(DIARY)
    harbor.write(DIARY, text + "\n## 9:00 Early\n情绪：没这个词\n岔路：None.\n")
    said = context_of(conversation.write("after", DIARY))
    assert f"{DIARY}:{text.count(chr(10)) + 3}: warning emotion-unknown" in said and "broken.md" not in said


def test_a_sound_edit_and_other_files_get_no_answer(harbor):
    conversation = Conversation(harbor)
    conversation.start()
    harbor.write("README.md", "```\n[broken](nowhere.md)\n")
    for path in ("memory/decisions/release-window.md", "README.md", "deleted.md", "main.py"):
        assert conversation.write("after", path) == ""


def test_many_findings_are_cut_and_say_so(harbor):
    harbor.write(DIARY, "".join(f"## 9:{minute:02} Step\n情绪：没这个词{minute}\n" for minute in range(60)))
    said = context_of(Conversation(harbor).write("after", DIARY))
    assert len(said.encode()) < 3_100 and "memo_check" in said.splitlines()[-1]


@pytest.mark.parametrize("host", EVENTS)
def test_a_file_that_was_read_is_no_longer_called_unopened(harbor, host):
    assert "relationship.md" in harbor.call("memo/inject")["text"]
    conversation = Conversation(harbor, host)
    conversation.start()
    assert conversation.read(harbor.root / ".ofttold/relationship.md") == ""
    assert "relationship.md" not in harbor.call("memo/inject")["text"]
