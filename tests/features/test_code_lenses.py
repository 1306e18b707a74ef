from lsprotocol import types

from memo_lsp.answers.navigation.costs import MOST_SECTIONS
from tests.lsp import until

CANDIDATE = "memory/inbox/seat-hold-v2.md"


async def lenses(editor, path):
    params = types.CodeLensParams(text_document=editor.document(path))
    found = await editor.request(types.TEXT_DOCUMENT_CODE_LENS, params)
    return [(lens["range"]["start"]["line"], lens["command"]) for lens in found]


async def buttons(editor, path):
    return [command for _, command in await lenses(editor, path) if command["command"]]


async def test_each_section_shows_the_cost_that_the_outline_gives(harbor, connect):
    (top, whole), *rest = await lenses(await connect(harbor), "MEMO.md")
    assert (top, whole["command"]) == (0, "")
    assert whole["title"].endswith("tokens in this file")
    assert rest == [
        (section["line"] - 1, {"title": f"≈{section['tokens']} tokens", "command": ""})
        for section in harbor.call("memo/outline", path="MEMO.md")["sections"]
    ]


async def test_of_too_many_sections_the_deepest_get_none(project, connect):
    project.write("MEMO.md", "# Book\n## One\n" + "### Leaf\n" * MOST_SECTIONS)
    assert [line for line, _ in await lenses(await connect(project), "MEMO.md")] == [0, 1]


async def test_a_candidate_is_promoted_by_its_lens_and_nothing_else_has_a_button(harbor, connect):
    editor = await connect(harbor)
    (promote,) = await buttons(editor, "memory/inbox/fares-in-cents.md")
    assert promote["title"] == "Promote to decisions"
    await editor.execute(promote["command"], *promote["arguments"])
    assert "memory/decisions/fares-in-cents.md" in harbor.files()
    for path in ("memory/decisions/fares-in-cents.md", "memory/archive/db-port.md"):
        assert await buttons(editor, path) == []


async def test_the_button_follows_who_holds_the_key(harbor, connect):
    def refreshing(capabilities):
        capabilities.workspace.code_lens = types.CodeLensWorkspaceClientCapabilities(refresh_support=True)

    editor, refreshes = await connect(harbor, adjust=refreshing), []
    editor.client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: refreshes.append(params))
    editor.open(CANDIDATE)
    assert (await buttons(editor, CANDIDATE))[0]["title"].startswith("Supersede seat-hold")
    await editor.execute("memo.archive", {"id": "seat-hold"})
    await until(lambda: refreshes)
    assert (await buttons(editor, CANDIDATE))[0]["title"] == "Promote to facts"
