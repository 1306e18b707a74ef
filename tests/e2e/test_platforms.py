"""What differs on Windows and macOS, brought about here."""

import os
import sys
from unicodedata import normalize

import pytest

from tests.agents.support import Conversation, context_of, mcp_client, text_of
from tests.lsp import until
from tests.support import entry

RULE = "乘客的证件号码不写进记忆。"


@pytest.fixture(params=["cp1252", "gbk"])
def code_page(request, monkeypatch):
    """Pipes in a legacy code page, and files opened without an encoding in ASCII."""
    monkeypatch.setenv("PYTHONIOENCODING", request.param)
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)


def test_a_hook_speaks_utf8_whatever_the_code_page(harbor, code_page):
    assert RULE in context_of(Conversation(harbor).send("prompt", prompt="退款 🚢"))


async def test_so_does_the_mcp_server(harbor, code_page):
    async with mcp_client(harbor.root) as client:
        await client.call_tool("memo_append", {"section": "0.2", "content": "轮渡 🚢"})
        assert "轮渡 🚢" in text_of(await client.call_tool("memo_search", {"query": "轮渡"}))


async def test_so_does_the_language_server(harbor, connect, code_page):
    editor = await connect(harbor)
    await editor.request("memo/rememberNote", {"text": "轮渡 🚢"})
    text = (await editor.request("memo/inject", {"session": "会话"}))["text"]
    assert RULE in text
    assert "轮渡 🚢" in text


async def test_a_uri_is_answered_as_the_editor_spelled_it(harbor, connect):
    harbor.write(path := ".ofttold/a b#1 (记%).md", "# Notes\n\n```\n")
    editor = await connect(harbor)
    await until(lambda: editor.diagnostics(path, "unclosed-fence"))
    usual = harbor.uri(path)
    spelled = usual.replace("%28", "(").replace("%29", ")").replace("%E8%AE%B0", "%e8%ae%b0")
    harbor.uri = lambda _: spelled
    editor.open(path)
    await until(lambda: editor.diagnostics(path, "unclosed-fence") and not editor.client.diagnostics[usual])


def test_a_decomposed_file_name_is_found_by_its_composed_spelling(harbor):
    stored = f".ofttold/{normalize('NFD', 'café')}.md"
    harbor.write(stored, "# Menu\n")
    harbor.write(".ofttold/links.md", "[It](café.md#menu), [[café]] and [it](CAFÉ.md).\n")
    assert harbor.call("memo/section", section=".ofttold/café.md")["path"] == stored
    assert harbor.findings("broken-link") == []
    harbor.write(stored, "# Menu\n\n```\n")
    assert harbor.findings("unclosed-fence", paths=[".ofttold/café.md"]) == [(stored, 3, "unclosed-fence")]


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere every name is Unicode")
@pytest.mark.parametrize("folder", ["memory/facts", ".ofttold/diary/journal"])
def test_a_file_whose_name_came_from_a_gbk_archive_is_reported(harbor, folder):
    name = os.fsdecode("端口".encode("gbk"))
    for path in (f"{folder}/{name}.md", f"{folder}/{name}.png", f"{name}.md"):
        harbor.write(path, "# Ports\n")
    (finding,) = [
        finding for finding in harbor.call("memo/check")["findings"] if finding["code"] == "unreadable"
    ]
    assert finding["path"] == folder
    assert finding["message"].startswith("\\xb6˿\\xda.md is not read")


def test_no_entry_is_moved_onto_a_name_that_differs_only_in_case(harbor):
    harbor.write("memory/inbox/Seat-Hold.md", entry("Seat-Hold"))
    assert harbor.refused("memo.promote", id="Seat-Hold").reason == "exists"
    assert harbor.refused("memo.rename", old="fares-in-cents", new="DB-PORT").reason == "duplicate"


@pytest.mark.parametrize("name", ["CON", "nul.txt", "Com1"])
def test_no_entry_is_renamed_or_keyed_into_a_reserved_name(harbor, name):
    assert harbor.refused("memo.rename", old="fares-in-cents", new=name).reason == "bad-id"
    assert harbor.call("memo/write", type="fact", conclusion="Ferries float", key=name)["id"] != name
