import pytest
from lsprotocol import types

from tests.features.pointing import PROFILES, covered


@pytest.mark.parametrize("profile", PROFILES)
async def test_what_leads_somewhere_can_be_clicked(harbor, connect, profile):
    path = ".ofttold/memory.md"
    harbor.write(
        path,
        "😀 见 §0.2、[[seat-hold]] 和 [状态](../MEMO.md#6-status)\n"
        "[[nothing]] §9.9 [web](https://example.org/a.md) `[[seat-hold]]` [out](../../outside.md)\n"
        "[never served](../memory/memory.config.json)\n",
    )
    editor = await connect(harbor, profile)
    params = types.DocumentLinkParams(text_document=editor.document(path))
    links = await editor.request(types.TEXT_DOCUMENT_DOCUMENT_LINK, params)
    assert [(covered(editor, path, link["range"]), link["target"]) for link in links] == [
        ("§0.2", harbor.uri("MEMO.md") + "#L11"),
        ("seat-hold", harbor.uri("memory/facts/seat-hold.md")),
        ("../MEMO.md#6-status", harbor.uri("MEMO.md") + "#L69"),
    ]
