import sqlite3
from contextlib import closing

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp import until
from tests.support import Project


async def test_a_request_gives_what_the_operation_gives(harbor, connect):
    editor = await connect(harbor)
    for name, arguments in [
        ("memo/outline", {}),
        ("memo/section", {"section": "0.2"}),
        ("memo/check", {}),
        ("memo/inject", {"budget": 400}),
        ("memo/search", {"query": "端口"}),
    ]:
        assert await editor.request(name, arguments) == harbor.call(name, **arguments)


@pytest.mark.parametrize(
    ("method", "params", "code", "reason"),
    [
        ("memo/section", {"section": "0.9"}, -32803, "not-found"),
        ("memo/section", {"section": 2}, -32602, "bad-arguments"),
        ("memo/section", {"section": "0.2", "from": 1}, -32602, "bad-arguments"),
        ("memo/outline", {"root": "/no/such/folder"}, -32803, "not-found"),
    ],
)
async def test_refusals_have_a_code_and_a_reason(harbor, connect, method, params, code, reason):
    editor = await connect(harbor)
    with pytest.raises(JsonRpcException) as refused:
        await editor.request(method, params)
    assert (refused.value.code, refused.value.data["reason"]) == (code, reason)


async def test_each_folder_is_a_workspace_and_the_first_with_memory_is_the_default(harbor, tmp_path, connect):
    empty, other = Project(tmp_path / "empty"), Project(tmp_path / "other")
    other.write("MEMO.md", "## 0.2 Elsewhere\n\n## 0.2 Again\n")
    editor = await connect(harbor, folders=[empty.root, harbor.root])
    assert (await editor.request("memo/section", {"section": "0.2"}))["title"] == "0.2 Ports"
    added = [types.WorkspaceFolder(uri=other.root.as_uri(), name="other")]
    event = types.WorkspaceFoldersChangeEvent(added=added, removed=[])
    editor.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event=event))
    for root in (str(other.root), other.root.as_uri()):
        assert (await editor.request("memo/section", {"section": "Again", "root": root}))["line"] == 3
    await until(lambda: editor.client.diagnostics.get(other.uri("MEMO.md")))


async def test_the_shelf_hears_of_calls_from_other_processes_but_not_of_quiet_ones(harbor, connect):
    editor = await connect(harbor, options={"shelf": True})
    await editor.request("memo/section", {"section": "1", "quiet": True})
    harbor.run("section", "0.2")
    (row,) = await until(lambda: [params for method, params in editor.heard if method == "memo/activity"])
    assert (row["tool"], row["section"], row["path"], row["ok"]) == ("memo_section", "0.2", "MEMO.md", True)


async def test_indexing_shows_its_progress(harbor, connect):
    for number in range(600):
        harbor.write(f".ofttold/notes/{number}.md", f"# Note {number}\n\n" + "Some words. 一些文字。\n" * 40)
    editor = await connect(harbor)
    assert (await editor.request("memo/search", {"query": "Note 599"}))["hits"][0]["title"] == "Note 599"
    await until(
        lambda: [bar for bar in editor.client.progress_reports.values() if bar and bar[-1].kind == "end"]
    )
    assert {bar[0].title for bar in editor.client.progress_reports.values() if bar} == {"Indexing memory"}


async def test_an_idle_server_tidies_the_index(harbor, connect, isolated):
    editor = await connect(harbor)
    first = await editor.request("memo/search", {"query": "port 端口"})

    def is_tidy():
        (file,) = isolated.rglob("search/*.sqlite")
        with closing(sqlite3.connect(file)) as connection:
            return connection.execute("SELECT 1 FROM copied_counts WHERE term = ''").fetchall()

    await until(is_tidy)
    assert await editor.request("memo/search", {"query": "port 端口"}) == first
