"""An answer left ready by one process is what the next would have worked out, or else it is not used."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from memo_lsp.state import prepared
from memo_lsp.state.query_log import QueryLog
from memo_lsp.state.sessions import load_session
from memo_lsp.state.stamps import stamp
from tests.agents.support import Conversation, context_of, files_under, mcp_client
from tests.support import REPOSITORY, entry

#: The command, which also says whether it loaded the memory.
PROBE = """import atexit, sys; from memo_lsp.__main__ import main
atexit.register(lambda: "memo_lsp.workspace.workspace" in sys.modules and print("loaded", file=sys.stderr))
main()"""


def run(project, *arguments, folder="", stdin=""):
    """Its output, and whether that was a prepared answer."""
    time.sleep(0.06)  # nothing is kept that rests on a file of the present clock tick
    command = [sys.executable, "-c", PROBE, *map(str, arguments)]
    done = subprocess.run(command, cwd=project.root / folder, input=stdin.encode(), capture_output=True)
    return done.stdout.decode(), b"loaded" not in done.stderr


def start(project, session):
    event = {"hook_event_name": "SessionStart", "source": "startup", "session_id": session}
    stdin = json.dumps(event | {"cwd": str(project.root)})
    output, was_ready = run(project, "hook", "--host", "claude-code", stdin=stdin)
    return context_of(output), was_ready


def edit_unseen(project, path, old, new):
    """With the same size and the same modification time."""
    status = (project.root / path).stat()
    project.replace(path, old, new)
    os.utime(project.root / path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_any_section_is_ready_after_one_and_is_logged_alike(harbor):
    usual = run(harbor, "section", "3.2", "--offset", 0)
    assert "码头自助机" in usual[0] and not usual[1]
    assert run(harbor, "section", "3.2") == (usual[0], True)
    first, second = QueryLog(harbor.root).rows()
    assert second.t > first.t
    second.t = first.t
    assert first == second
    other, was_ready = run(harbor, "section", "1")
    assert was_ready and other.splitlines() == harbor.call("memo/section", section="1")["text"].splitlines()
    assert run(harbor, "section", "9.9") == ("", False)
    named = [run(harbor, "section", "--root", harbor.root, "1", folder="..") for _ in range(2)]
    assert named == [(other, False), (other, True)]


def test_a_section_follows_the_file_the_settings_and_the_nearest_memory(harbor):
    (harbor.root / "inner").mkdir()

    def traps():
        return run(harbor, "section", "1", folder="inner")[0]

    assert "## 1. Traps" in traps()
    edit_unseen(harbor, "MEMO.md", "## 1. Traps", "## 1. Tripe")
    assert "## 1. Tripe" in traps()
    harbor.write("other.md", "## 1. Elsewhere\n")
    harbor.write(".memo.toml", '[handbook]\nfile = "other.md"\n')
    assert "Elsewhere" in traps()
    harbor.write("inner/MEMO.md", "## 1. Nearer\n")
    assert "Nearer" in traps()


def test_an_opening_is_repeated_and_the_conversation_goes_on_from_it(harbor, monkeypatch):
    first, was_ready = start(harbor, "first")
    monkeypatch.setenv("MEMO_LSP_NOW", "2026-11-08T20:01")
    assert first and not was_ready and start(harbor, "second") == (first, True)
    then = {"started": "2026-11-08T20:01:00", "baseline_at": "2026-11-08T20:01:00"}
    assert load_session(harbor.root, "second") == load_session(harbor.root, "first")._replace(**then)
    assert [row.chars for row in QueryLog(harbor.root).rows()] == [len(first)] * 2
    conversation = Conversation(harbor, session="second")
    assert conversation.prompt() == ""
    harbor.write("memory/facts/tides.md", entry("tides", "Tides are in feet"))
    assert "Tides are in feet" in conversation.prompt()


def test_an_opening_follows_every_kind_of_change(harbor, monkeypatch):
    tides = "memory/facts/tides.md"
    changes = [
        lambda: harbor.write(tides, entry("tides", "Tides are in feet")),
        lambda: edit_unseen(harbor, tides, "feet", "rods"),
        lambda: (harbor.root / tides).unlink(),
        lambda: harbor.call("memo/section", section=".ofttold/relationship.md"),
        lambda: monkeypatch.setenv("MEMO_LSP_NOW", "2026-11-09T08:00"),
        lambda: monkeypatch.setenv("MEMO_LSP_NOW", "2026-11-07T08:00"),
        lambda: monkeypatch.setenv("DSH_MEMORY_ROOT", str(harbor.root / "elsewhere")),
        lambda: harbor.write(".memo.toml", "[inject]\nbudget = 600\n"),
    ]
    before = start(harbor, "first")[0]
    for number, change in enumerate(changes):
        change()
        after = start(harbor, str(number))[0]
        assert before != after == harbor.call("memo/inject", host="claude-code")["text"], number
        before = after


async def test_the_tool_list_is_left_ready_and_follows_the_layouts(project, isolated):
    async def tools():
        time.sleep(0.06)
        async with mcp_client(project.root) as client:
            return [tool.name for tool in (await client.list_tools()).tools]

    project.write("MEMO.md", "## 1. One\n")
    before = await tools()
    (file,) = isolated.rglob("prepared/*")
    kept = stamp(file)
    assert await tools() == before and stamp(file) == kept
    project.write(".ofttold/memory.md", "# Notes\n")
    assert set(await tools()) > set(before)


def test_nothing_rests_on_a_file_that_could_change_within_its_tick(harbor):
    begun = time.time_ns()
    stamps = {"file": stamp(harbor.write("MEMO.md", "## 1. New\n"))}
    assert not prepared.can_rest_on(stamps, begun)
    assert prepared.can_rest_on(stamps, time.time_ns() + 3 * 10**9)


def test_another_version_or_changed_code_or_damage_is_not_trusted(harbor, isolated, tmp_path, monkeypatch):
    shutil.copytree(REPOSITORY / "memo_lsp", code := tmp_path / "code" / "memo_lsp")
    monkeypatch.setenv("PYTHONPATH", str(code.parent))
    text = run(harbor, "section", "1")[0]
    assert run(harbor, "section", "1") == (text, True)
    source = code / "answers" / "section.py"
    source.write_bytes(source.read_bytes().replace(b" chars ", b" letters "))
    assert run(harbor, "section", "1") == (text := text.replace(" chars ", " letters "), False)
    for damage in (b"", b"[1, 2, 3]\n", b"\xff"):
        (file,) = isolated.rglob("prepared/*")
        file.write_bytes(damage)
        assert run(harbor, "section", "1") == (text, False)


@pytest.mark.parametrize("purge", [False, True])
def test_forgetting_leaves_no_prepared_copy(harbor, isolated, purge):
    harbor.write("memory/facts/tides.md", entry("tides", "Tides are in fathoms"))
    start(harbor, "first")
    folder = isolated / "memo-lsp" / "state" / "prepared"
    assert any(b"fathoms" in data for data in files_under(folder).values())
    proposal = harbor.call("memo.forget", id="tides", purge=purge)
    if not purge:
        harbor.call("memo.promote", id=proposal["id"])
    assert not any(b"fathoms" in data for data in files_under(folder).values())
    assert not (purge and files_under(folder))


def test_every_variable_that_a_finder_reads_is_watched():
    sources = "".join(file.read_text("utf-8") for file in (REPOSITORY / "memo_lsp/discovery").glob("*.py"))
    read = set(re.findall(r'(?:environ\.get|_path_in)\("(\w+)"', sources))
    assert "CODEX_HOME" in read and not [name for name in read if not name.startswith(prepared.VARIABLES)]
