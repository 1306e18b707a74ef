"""Headless Neovim, with nothing but our own set-up file as its configuration."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.e2e.editors import (
    CANDIDATE,
    DIARY,
    DONE_TASK,
    NOTES,
    OPEN_TASK,
    editor_environment,
    write_claude_folder,
)
from tests.support import REPOSITORY, need_program


@pytest.fixture
def neovim(harbor, isolated):
    """Runs Lua in which `user` is neovim_user.lua, and returns what that reports."""
    program, plugins = need_program("nvim"), isolated / "config" / "nvim" / "plugin"
    plugins.mkdir(parents=True)
    shutil.copy(REPOSITORY / "editors" / "neovim" / "memo.lua", plugins)

    def run(steps):
        script = isolated / "steps.lua"
        user = Path(__file__).with_name("neovim_user.lua")
        script.write_text(f"local user = dofile([[{user}]])\n{steps}", "utf-8")
        done = subprocess.run(
            [program, "--headless", "-n", "-u", "NORC", "-l", script],
            cwd=harbor.root,
            env=editor_environment(isolated),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")

    return run


def test_outline_diagnostic_and_definition(harbor, neovim):
    harbor.replace(DIARY, "情绪：踏实", "情绪：踏实、糊涂")
    outline, underlined, defined = neovim(f"""
        user.open('MEMO.md')
        local outline = user.outline()
        user.open('{DIARY}')
        user.go_to('踏实')
        user.report({{ outline, user.underlined('emotion-unknown'), user.definition() }})
    """)
    assert len(outline) == 13
    assert "3.2 码头自助机 (kiosk)" in outline[10]
    assert underlined == ["糊涂"]
    assert defined == ["relationship.md", 9]


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_completing_a_task_changes_only_its_line(harbor, neovim, bom, newline):
    harbor.write(NOTES, bom + harbor.read(NOTES).replace("\n", newline))
    before = harbor.files()
    neovim(f"""
        user.open('{NOTES}')
        user.go_to('核对十月')
        user.act('refactor.memo.completeTask')
        user.await_edit()
        vim.cmd.write()
    """)
    assert harbor.files() == before | {NOTES: before[NOTES].replace(OPEN_TASK.encode(), DONE_TASK.encode())}


@pytest.mark.parametrize("step", ["user.act('refactor.memo.supersede')", "user.run_lens()"])
def test_superseding_is_on_disk_without_a_save(harbor, neovim, step):
    old, new = harbor.read("memory/facts/seat-hold.md"), harbor.read(CANDIDATE)
    neovim(f"""
        user.open('{CANDIDATE}')
        {step}
        user.await_file('facts/seat-hold-v2.md')
    """)
    retired = old.replace("status: active", "status: superseded").replace("tags:", "category: 已蒸馏\ntags:")
    assert harbor.read("memory/archive/seat-hold.md") == retired.replace("by: null", "by: seat-hold-v2")
    assert harbor.read("memory/facts/seat-hold-v2.md") == new.replace("sedes: []", "sedes: [seat-hold]")
    assert not {CANDIDATE, "memory/facts/seat-hold.md"} & set(harbor.files())


def test_a_line_added_at_the_end_of_a_file_brings_no_blank_one(harbor, neovim):
    harbor.replace(DIARY, "情绪：踏实", "情绪：糊涂")
    before = harbor.read(".ofttold/relationship.md")
    neovim(f"""
        user.open('{DIARY}')
        user.go_to('糊涂')
        vim.lsp.buf.code_action({{ apply = true, filter = function(a) return a.title:find('^Add') end }})
        user.open('.ofttold/relationship.md')
        user.await_edit()
        vim.cmd.write()
    """)
    added = harbor.read(".ofttold/relationship.md").removeprefix(before)
    assert added.startswith("- `糊涂`")
    assert added.count("\n") == 1


def test_renaming_an_entry(harbor, neovim):
    before = harbor.read("memory/facts/db-port-v2.md")
    neovim("""
        user.open('memory/facts/db-port-v2.md')
        user.go_to('db-port-v2')
        vim.lsp.buf.rename('数据库端口')
        user.await_file('facts/数据库端口.md')
        vim.cmd.wall()
    """)
    assert harbor.read("memory/facts/数据库端口.md") == before.replace("db-port-v2", "数据库端口")
    assert "superseded_by: 数据库端口\n" in harbor.read("memory/archive/db-port.md")
    assert harbor.read("memory/journal.md").endswith("renamed db-port-v2 to 数据库端口\n")
    assert "memory/facts/db-port-v2.md" not in harbor.files()
    assert [found for found in harbor.findings() if found[0] == "memory/index.md"] == []
    assert "- `数据库端口` — " in harbor.read("memory/index.md")


@pytest.mark.parametrize("first", ["user.open('MEMO.md')", ""], ids=["from the project", "alone"])
def test_claude_codes_folder(harbor, neovim, first):
    assert neovim(f"""
        {first}
        user.open([[{write_claude_folder(harbor)}]])
        user.go_to('回滚')
        user.report({{ user.underlined('broken-link'), user.definition(), #vim.lsp.get_clients() }})
    """) == [["tides.md"], ["部署.md", 5], 1]
