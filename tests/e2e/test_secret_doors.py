"""A saved secret comes out by no door, and an agent can put none in."""

import json

import pytest
from lsprotocol import types

from tests.agents.support import Conversation, cli, files_under, mcp_client
from tests.credentials import github_token
from tests.lsp import position, until
from tests.support import entry
from tests.topics import topic

TOKEN = github_token()
MASKED = "•" * len(TOKEN)
PLACES = ["MEMO.md", "MEMORY.md", "lantern.md", "memory/facts/lantern-key.md", ".ofttold/memory.md"]
READS = [
    ("memo/inject", {"budget": 100_000}),
    ("memo/compact", {}),
    ("memo/lite", {}),
    ("memo/check", {"all": True}),
    ("memo/outline", {}),
    ("memo/outline", {"path": "topics"}),
    *(("memo/section", {"section": path}) for path in PLACES),
    *(("memo/search", {"query": "lantern", "mode": mode}) for mode in ("ranked", "literal", "regex")),
    ("memo/search", {"query": TOKEN}),
    ("memo/search", {"query": TOKEN, "mode": "literal"}),
    ("memo/search", {"query": r"gh\w{30}", "mode": "regex"}),
]


def leaks(*outputs):
    text = repr(outputs).lower()
    return any(TOKEN[at : at + 10].lower() in text for at in range(4, len(TOKEN) - 9))


@pytest.fixture
def leaky(harbor):
    line = f"lantern {TOKEN}"
    harbor.write(
        "MEMO.md", f"{harbor.read('MEMO.md')}\n## 9. {line}\n{line} [[{TOKEN}]] `memory/{TOKEN}.md`\n"
    )
    harbor.write("MEMORY.md", "- a note\n" * 200 + f"- {line}\n")
    harbor.write("lantern.md", topic(line, f"key: {line}", line))
    harbor.write("memory/facts/lantern-key.md", entry("lantern-key", line, source=TOKEN, date=TOKEN))
    harbor.write(".ofttold/memory.md", f"## 锚点\n- **lantern** {TOKEN}\n\n## 待办\n- [ ] {line}\n")
    return harbor


def test_no_answer_refusal_log_or_cache_holds_it(leaky, isolated):
    answers = [leaky.call(name, **arguments) for name, arguments in READS]
    refusal = leaky.refused("memo/section", section=f"{TOKEN} x")
    assert MASKED in answers[0]["text"] and {path for path, _, _ in leaky.findings("secret")} == set(PLACES)
    assert [name for name, answer in zip(READS, answers, strict=True) if leaks(answer)] == []
    assert not leaks(refusal.message, refusal.data, leaky.call("memo/shelf"), leaky.read("MEMO.lite.md"))
    kept = files_under(isolated)
    assert kept and [path for path, content in kept.items() if leaks(content)] == []


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --format github",
        "search lantern",
        "inject",
        "mem list",
        "mem show lantern-key",
        "mem recall lantern",
        "mem validate",
    ],
)
def test_no_command_prints_it(leaky, command):
    done = cli(leaky, *command.split())
    assert done.exit_code in (0, 1) and done.output and not leaks(done.output)


def test_no_hook_passes_it_on(leaky):
    conversation = Conversation(leaky)
    start, after = conversation.start(), conversation.write("after", leaky.root / "lantern.md")
    assert MASKED in start and "secret" in after and not leaks(start, after)


async def test_no_mcp_tool_returns_it(leaky):
    async with mcp_client(leaky.root) as client:
        results = [await client.call_tool(name.replace("/", "_"), arguments) for name, arguments in READS]
    assert MASKED in repr(results) and not leaks(results)


async def test_no_lsp_message_holds_it(leaky, connect):
    editor, replies = await connect(leaky), []
    for path in PLACES:
        editor.open(path)
        replies += [await until(lambda path=path: editor.diagnostics(path)), await editor.symbols(path)]
        for number, line in enumerate(leaky.read(path).split("\n")):
            if TOKEN in line:
                at = types.HoverParams(editor.document(path), position(number, line.index(TOKEN) + 1))
                replies += [
                    await editor.actions(path, number),
                    await editor.request("textDocument/hover", at),
                ]
    replies.append(await editor.request("workspace/symbol", types.WorkspaceSymbolParams("lantern")))
    assert MASKED in repr(replies) and not leaks(replies, editor.heard, editor.client.log_messages)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("memo/append", {"section": "0.2", "content": "@"}),
        ("memo/rememberNote", {"text": "@"}),
        ("memo/rememberNote", {"text": "A note", "title": "@"}),
        ("memo/rememberEmotion", {"word": "踏实", "why": "@"}),
        ("memo/rememberSnippet", {"text": "@"}),
        *(
            (
                "memo/write",
                {"type": "fact", "conclusion": "It is so", field: ["@"] if field == "tags" else "@"},
            )
            for field in ("conclusion", "reason", "key", "id", "tags")
        ),
    ],
)
def test_an_agents_write_that_holds_one_is_refused(harbor, isolated, name, arguments):
    refusal = harbor.refused(name, **json.loads(json.dumps(arguments).replace("@", TOKEN)))
    assert refusal.reason == "secret"
    assert not leaks(refusal.message, files_under(isolated))
