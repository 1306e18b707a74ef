"""What no well-behaved client sends, and so is sent here as bytes."""

import io
import json
import subprocess
import sys

import pytest
from lsprotocol import types

from memo_lsp.features.runtime.state import MemoServer
from memo_lsp.features.runtime.uris import location_of, uri_of
from tests.support import COMMAND


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def exchange(project, *messages, initialize=True, command=COMMAND):
    """The replies and the exit code, once the server has read these and then the end of its input."""
    start = {
        "id": 0,
        "method": "initialize",
        "params": {"capabilities": {}, "rootUri": project.root.as_uri()},
    }
    sent = b"".join(map(framed, [start] * initialize + list(messages)))
    done = subprocess.run([*command, "--stdio"], input=sent, capture_output=True, timeout=60)
    bodies = [
        json.loads(part.partition(b"\r\n\r\n")[2]) for part in done.stdout.split(b"Content-Length: ")[1:]
    ]
    replies = [body for body in bodies if "method" not in body][initialize:]
    return [
        (reply["id"], reply["error"]["code"] if "error" in reply else reply["result"]) for reply in replies
    ], done


def test_a_program_that_has_imported_lsprotocol_can_run_the_server(harbor):
    program = "import lsprotocol.types; from memo_lsp.__main__ import main; main()"
    outline = {
        "method": "textDocument/documentSymbol",
        "params": {"textDocument": {"uri": harbor.uri("MEMO.md")}},
    }
    replies, _ = exchange(harbor, {"id": 1, **outline}, command=[sys.executable, "-c", program])
    assert replies == exchange(harbor, {"id": 1, **outline})[0] and replies[0][1][0]["children"]


def test_every_request_gets_a_reply_and_the_end_of_input_ends_the_process(harbor):
    document = {"uri": harbor.uri("MEMO.md")}
    far = {"line": 10**6, "character": 10**6}
    action = {"textDocument": document, "range": {"start": far, "end": far}, "context": {"diagnostics": []}}
    replies, done = exchange(
        harbor,
        b"{not json",
        b"\xff\xfe",
        b"[]",
        {"id": 1},
        {"id": 2, "method": "no/such"},
        {"id": 3, "method": "textDocument/documentSymbol", "params": {"textDocument": 7}},
        {"id": 4, "method": "textDocument/documentSymbol"},
        {"id": 5, "method": "memo/section"},
        {"id": 6, "method": "memo/section", "params": ["0.2"]},
        {"id": 7, "method": "memo/section", "params": {"section": {"jsonrpc": "2.0"}}},
        {"id": 8, "method": "memo/section", "params": {"section": "\ud800"}},
        {"id": 9, "method": "textDocument/codeAction", "params": action},
        {"id": 10, "method": "workspace/executeCommand", "params": {"command": "memo/section"}},
        {"id": 11, "method": "workspace/executeCommand", "params": 3},
        {"id": 12, "method": "memo.promote", "params": {"id": "fares-in-cents"}},
        {"id": 13, "method": "textDocument/didOpen", "params": {}},
        {"method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///never/opened.md"}}},
        {"method": "$/cancelRequest", "params": {"id": 99}},
        {"method": "shutdown"},
        {"id": None, "error": {"code": -32700, "message": "A reply gets no reply."}},
        {"id": 14, "method": "no/such"},
        {"id": "again", "method": "initialize", "params": {"capabilities": {}}},
    )
    assert replies == [
        *[(None, -32700), (None, -32700), (None, -32600), (1, -32600), (2, -32601)],
        *[(3, -32602), (4, -32602), (5, -32602), (6, -32602), (7, -32602), (8, -32803), (9, [])],
        *[(10, -32602), (11, -32602), (12, -32601), (13, -32601), (14, -32601), ("again", -32600)],
    ]
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_life_cycle_follows_the_specification(harbor):
    assert exchange(harbor, {"id": 1, "method": "memo/outline"}, initialize=False)[0] == [(1, -32002)]
    replies, done = exchange(
        harbor, {"id": 1, "method": "shutdown"}, {"id": 2, "method": "memo/outline"}, {"method": "exit"}
    )
    assert (replies, done.returncode) == ([(1, None), (2, -32600)], 0)
    assert exchange(harbor, {"method": "exit"})[1].returncode == 1


def test_capabilities_from_a_later_protocol_are_tolerated(harbor):
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [1, 99]}}, "newFeature": {}},
    }
    start = {"id": 1, "method": "initialize", "params": {"capabilities": capabilities, "trace": "compact"}}
    ((_, result),), _ = exchange(harbor, start, initialize=False)
    assert result["capabilities"]["positionEncoding"] == "utf-8"
    assert result["capabilities"]["textDocumentSync"] == {"openClose": True, "change": 2, "save": True}


@pytest.mark.parametrize(
    ("uri", "location"),
    [
        ("file:///c%3A/Users/%E8%AE%B0%20%E5%BF%86/MEMO.md", r"C:\Users\记 忆\MEMO.md"),
        ("file:///C:/a%23b/100%25.md", r"C:\a#b\100%.md"),
        ("file://server/share/MEMO.md", r"\\server\share\MEMO.md"),
    ],
)
def test_a_windows_uri_is_read_however_it_is_spelled(uri, location):
    assert location_of(uri, windows=True) == location


def test_a_location_and_its_uri_go_both_ways(tmp_path):
    location = str(tmp_path / "记 忆#100%.md")
    assert uri_of(location).endswith("/%E8%AE%B0%20%E5%BF%86%23100%25.md")
    assert location_of(uri_of(location)) == location


def test_a_uri_that_is_no_file_has_no_location():
    assert [location_of(uri) for uri in ("untitled:Untitled-1", "git:/a.md?x", "file:///a%00", "//[")] == [
        None
    ] * 4


@pytest.mark.parametrize(
    ("reply", "goes_on"), [({"result": None}, True), ({"error": {"code": -32603, "message": "No."}}, False)]
)
def test_progress_begins_only_if_the_client_accepts_its_token(reply, goes_on):
    server, sent, begun = MemoServer(wake=lambda: None), io.BytesIO(), []
    server.wire.set_writer(sent)
    server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(token="t"), begun.append)
    request = json.loads(sent.getvalue().partition(b"\r\n\r\n")[2])
    server.wire.receive(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}).encode())
    assert bool(begun) == goes_on
