import os
import shutil
from datetime import UTC, datetime

import pytest
from lsprotocol import types

from tests.lsp import applied, span, until
from tests.support import entry

TODAY = ".ofttold/diary/journal/2026-11-08.md"
NOTES, RELATIONSHIP = ".ofttold/memory.md", ".ofttold/relationship.md"


def edits_of(action):
    (change,) = action["edit"]["documentChanges"]
    return change["textDocument"], change["edits"]


@pytest.mark.parametrize(("profile", "start"), [("visual-studio-code", 3), ("neovim", 9)])
async def test_a_finding_sits_on_its_word_and_follows_the_vocabulary(harbor, connect, profile, start):
    harbor.replace(TODAY, "情绪：好奇", "情绪：好奇心")
    editor = await connect(harbor, profile)
    (found,) = await until(lambda: editor.diagnostics(TODAY))
    assert (found.code, found.source, found.range.start.character) == ("emotion-unknown", "memo", start)

    replace, add = await editor.actions(TODAY, 8, only=["quickfix"])
    assert (replace["title"], add["title"]) == ("Replace with 好奇", "Add 好奇心 to the vocabulary")
    target, edits = edits_of(add)
    assert target["uri"] == harbor.uri(RELATIONSHIP)
    editor.open(RELATIONSHIP)
    codec = "utf-8" if profile == "neovim" else "utf-16-le"
    editor.change(RELATIONSHIP, applied(harbor.read(RELATIONSHIP), edits, codec))
    await until(lambda: not editor.diagnostics(TODAY))

    editor.close(RELATIONSHIP)  # without saving
    await until(lambda: editor.diagnostics(TODAY))


async def test_other_programs_are_noticed_without_the_clients_help(harbor, connect):
    editor = await connect(harbor, "neovim")
    await until(lambda: editor.diagnostics(NOTES))
    rival = harbor.write("memory/facts/rival.md", entry("rival", "Held for an hour", key="seat-hold"))
    await until(lambda: editor.diagnostics("memory/facts/seat-hold.md", "key-conflict"))
    with rival.open("r+b") as file:  # in place, so that no folder changes
        file.write(rival.read_bytes().replace(b"seat-hold", b"seat-held"))
    await until(lambda: not editor.diagnostics("memory/facts/seat-hold.md"))
    (harbor.root / NOTES).unlink()
    await until(lambda: not editor.diagnostics(NOTES))


async def test_watching_goes_on_after_the_folder_is_swapped(harbor, connect):
    editor = await connect(harbor)
    await until(lambda: editor.diagnostics(NOTES))
    shutil.copytree(harbor.root / ".ofttold", harbor.root / "copy")
    harbor.replace("copy/memory.md", "- [ ] 2026-11-05", "- [x] 2026-11-05")
    os.rename(harbor.root / ".ofttold", harbor.root / "old")
    os.rename(harbor.root / "copy", harbor.root / ".ofttold")
    await until(lambda: not editor.diagnostics(NOTES))
    harbor.replace(TODAY, "情绪：好奇", "情绪：别的")
    await until(lambda: editor.diagnostics(TODAY, "emotion-unknown"))


@pytest.mark.skipif(os.name == "nt", reason="the test sets the clock through TZ")
async def test_summary_missing_appears_with_no_keystroke(project, connect, monkeypatch):
    utc = datetime.now(UTC)
    local = utc.replace(hour=17, minute=29, second=54)
    behind = round((utc - local).total_seconds())
    zone = (
        f"TEST{'-' if behind < 0 else '+'}{abs(behind) // 3600}:{abs(behind) // 60 % 60}:{abs(behind) % 60}"
    )
    monkeypatch.setenv("TZ", zone)
    monkeypatch.delenv("MEMO_LSP_NOW")
    path = f".ofttold/diary/{local:%Y-%m-%d}.md"
    project.write(path, "## 09:00 Start\n")
    editor = await connect(project)
    (found,) = await until(lambda: editor.diagnostics(path, "summary-missing"))
    assert "17:30" in found.message


async def test_a_past_diary_is_checked_only_while_open_and_as_info(harbor, connect):
    path = ".ofttold/diary/journal/2026-11-01.md"
    harbor.write(path, "## 今天\n\nFine.\n\n## 09:00 No feeling\n\n岔路：无\n")
    editor = await connect(harbor)
    await until(lambda: editor.diagnostics(NOTES))
    assert not editor.diagnostics(path)
    editor.open(path)
    (found,) = await until(lambda: editor.diagnostics(path))
    assert (found.code, found.severity) == ("emotion-missing", types.DiagnosticSeverity.Information)
    editor.close(path)
    await until(lambda: not editor.diagnostics(path))


async def test_a_new_file_is_checked_before_it_is_ever_saved(harbor, connect):
    (harbor.root / TODAY).unlink()
    editor = await connect(harbor)
    editor.open(TODAY, "")
    editor.change(TODAY, "## 09:00 Start\n", span(0))
    await until(lambda: editor.diagnostics(TODAY, "emotion-missing"))


async def test_a_broken_file_is_a_finding_and_the_rest_works(harbor, connect):
    harbor.write(RELATIONSHIP, "## 情绪词表\n".encode("gbk"))
    editor = await connect(harbor)
    (found,) = await until(lambda: editor.diagnostics(RELATIONSHIP))
    assert found.code == "not-utf8"
    assert (await editor.request("memo/section", {"section": "0.2"}))["title"] == "0.2 Ports"


async def test_settings_come_from_the_editor_and_a_bad_one_is_named(harbor, connect):
    editor = await connect(harbor, options={"notebook": {"anchorCap": "many", "taskStaleDays": 2}})
    await until(lambda: editor.diagnostics(NOTES, "task-stale"))
    await until(lambda: any("notebook.anchorCap" in shown.message for shown in editor.client.messages))
    settings = {"memo": {"checks": {"ignore": ["task-overdue"]}}}
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings=settings))
    await until(lambda: not editor.diagnostics(NOTES))


async def test_a_file_opened_with_no_workspace_finds_its_memory_above(harbor, connect):
    editor = await connect(harbor, folders=[])
    editor.open(NOTES)
    await until(lambda: editor.diagnostics(NOTES, "task-overdue"))
    assert (await editor.request("memo/section", {"section": "seat-hold"}))[
        "path"
    ] == "memory/facts/seat-hold.md"
