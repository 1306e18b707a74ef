import pytest
from lsprotocol import types

from tests.lsp import span

PROFILES = pytest.mark.parametrize(
    ("profile", "units"), [("visual-studio-code", "utf-16-le"), ("neovim", "utf-8")]
)


def names(symbols):
    return [(symbol["name"], names(symbol["children"])) for symbol in symbols]


async def test_the_outline_is_the_heading_tree_with_ids_and_costs(harbor, connect):
    harbor.write(
        "MEMO.md", "# Top\n\n## 1. One\n\n```\n## no\n```\n\n### 1.1 Sub\n\n#### Deep\n\nUnder\n-----\n"
    )
    editor = await connect(harbor)
    (top,) = await editor.symbols("MEMO.md")
    assert names([top]) == [("Top", [("1. One", [("1.1 Sub", [("Deep", [])])]), ("Under", [])])]
    sub = top["children"][0]["children"][0]
    cost = harbor.call("memo/outline")["sections"][1]["tokens"]
    assert sub["detail"] == f"§1.1 · ~{cost} tok"
    assert (sub["range"]["start"]["line"], sub["range"]["end"]["line"]) == (8, 10)


async def test_anchors_tasks_and_words_are_children(harbor, connect):
    editor = await connect(harbor)
    (top,) = await editor.symbols(".ofttold/memory.md")
    children = {symbol["name"]: symbol["children"] for symbol in top["children"]}
    assert [anchor["name"] for anchor in children["常被提起"]] == [
        "末班船·发布",
        "车道按米算",
        "Refunds·退款",
    ]
    assert [task["detail"] for task in children["待办"]] == ["done", "due 2026-11-07", "open"]
    (top,) = await editor.symbols(".ofttold/relationship.md")
    assert [word["name"] for word in top["children"][1]["children"]] == ["踏实", "好奇", "着急"]


@PROFILES
async def test_edits_land_right_after_emoji_and_odd_line_separators(harbor, connect, profile, units):
    def width(text):
        return len(text.encode(units)) // len("a".encode(units))

    editor = await connect(harbor, profile)
    editor.open("MEMO.md", "a\u2028b\x0cc\r\n## 😀记 old\r\n")
    editor.change("MEMO.md", "new", span(1, width("## 😀记 "), 1, width("## 😀记 old")))
    editor.change("MEMO.md", "!", span(1, 999))
    editor.change("MEMO.md", "## last", span(99, 99))
    first, last = await editor.symbols("MEMO.md")
    assert (first["name"], last["name"]) == ("😀记 new!", "last")
    assert first["selectionRange"]["end"] == {"line": 1, "character": width("## 😀记 new!")}


async def test_any_open_markdown_has_an_outline_but_no_findings(harbor, connect):
    editor = await connect(harbor)
    editor.open("README.md", "# Read me\n\n```\nnever closed\n")
    assert names(await editor.symbols("README.md")) == [("Read me", [])]
    assert await editor.actions("README.md", 2) == []
    assert await editor.symbols("nowhere.md") == []
    assert editor.diagnostics("README.md") == []


async def test_workspace_symbols_cover_sections_and_entries(harbor, connect):
    editor = await connect(harbor)

    async def find(query):
        found = await editor.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(query=query))
        return [(symbol["containerName"], symbol["location"]["range"]["start"]["line"]) for symbol in found]

    assert await find("PORTS") == [("MEMO.md", 10)]
    assert await find("seat fifteen") == [("memory/inbox/seat-hold-v2.md", 16)]
    assert await find("大霧") == [(".ofttold/diary/journal/2026-11-07.md", 6)]


async def test_folding_covers_sections_fences_and_front_matter(harbor, connect):
    editor = await connect(harbor)
    editor.open("MEMO.md", "---\na: 1\n---\n## A\n```\nx\n```\n\n## B\n<!--\nc\n-->\n")
    params = types.FoldingRangeParams(text_document=editor.document("MEMO.md"))
    folds = await editor.request(types.TEXT_DOCUMENT_FOLDING_RANGE, params)
    assert [(fold["startLine"], fold["endLine"]) for fold in folds] == [
        (0, 2),
        (3, 6),
        (4, 6),
        (8, 11),
        (9, 11),
    ]


async def test_inlay_hints_show_weights_and_what_has_sunk(harbor, connect):
    editor = await connect(harbor, options={"notebook": {"anchorCap": 2}})
    params = types.InlayHintParams(text_document=editor.document(".ofttold/memory.md"), range=span(0, 0, 99))
    hints = await editor.request(types.TEXT_DOCUMENT_INLAY_HINT, params)
    assert [hint["label"] for hint in hints] == ["R=0.61", "R=0.05 · sunk", "R=1.00"]
    assert hints[0]["position"] == {"line": 4, "character": len("- **末班船·发布**")}


async def test_every_kind_is_one_that_all_clients_know(harbor, connect):
    def kinds(symbols):
        return {kind for symbol in symbols for kind in (symbol["kind"], *kinds(symbol.get("children") or ()))}

    editor = await connect(harbor)
    found = await editor.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(query=""))
    for path in (".ofttold/memory.md", ".ofttold/relationship.md"):
        found += await editor.symbols(path)
    assert len(kinds(found)) > 4
    assert max(kinds(found)) <= types.SymbolKind.Array
