"""From an empty project to being remembered, using nothing but what set-up wrote."""

import json

from tests.agents.support import Conversation, mcp_client

NOTE = "The night ferry's timetable is in UTC"


async def test_a_note_saved_today_opens_tomorrows_conversation(project, isolated, monkeypatch):
    assert project.run("setup", "claude-code").returncode == 0
    hooks = json.loads(project.read(".claude/settings.local.json"))["hooks"]
    projects = json.loads((isolated / ".claude.json").read_text("utf-8"))["projects"]
    hook = hooks["SessionStart"][0]["hooks"][0]["command"]
    server = projects[project.root.as_posix()]["mcpServers"]["memo"]

    opening = Conversation(project, session="today", command=hook).start()
    assert "remember_note" in opening and NOTE not in opening

    async with mcp_client(project.root, command=[server["command"], *server["args"]]) as client:
        assert not (await client.call_tool("remember_note", {"text": NOTE})).is_error

    monkeypatch.setenv("MEMO_LSP_NOW", "2026-11-09T09:00")
    opening = Conversation(project, session="tomorrow", command=hook).start()
    assert NOTE in opening and "2026-11-09" in opening
