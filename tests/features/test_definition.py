import pytest
from lsprotocol import types

from tests.features.pointing import PROFILES, ask, places, write_topics
from tests.support import entry

DIARY = ".ofttold/diary/journal/2026-11-08.md"
WORDS = ".ofttold/relationship.md"


async def definition(editor, path, marked, text=None):
    return places(editor, await ask(editor, types.TEXT_DOCUMENT_DEFINITION, path, marked, text) or [])


async def references(editor, path, marked, declaration=False):
    context = types.ReferenceContext(include_declaration=declaration)
    return places(editor, await ask(editor, types.TEXT_DOCUMENT_REFERENCES, path, marked, context=context))


@pytest.mark.parametrize("profile", PROFILES)
async def test_an_emotion_leads_to_the_vocabulary_and_on_to_every_day(harbor, connect, profile):
    harbor.write(
        ".ofttold/diary/journal/2026-11-01.md", "## 09:00 早\n情緒：好奇、踏實\n```\n情绪：踏实\n```\n踏实\n"
    )
    editor = await connect(harbor, profile)
    assert await definition(editor, DIARY, "情绪：踏‸实") == [("relationship.md", 8, "踏实")]
    assert await references(editor, WORDS, "- `踏‸实` —", declaration=True) == [
        ("relationship.md", 8, "踏实"),
        ("2026-11-01.md", 1, "踏實"),
        ("2026-11-08.md", 16, "踏实"),
        ("relationship.md", 4, "踏实"),
    ]


async def test_a_section_number_leads_to_its_heading_unless_it_is_another_texts(harbor, connect):
    harbor.write(DIARY, "## 3:05 夜班\n见 §3.2 和 §3。\nRFC 9110 §3.2\nMEMO.md §0.2\n§9.9 `§0.1`\n")
    editor = await connect(harbor)
    kiosk = ("MEMO.md", 53, "### 3.2 码头自助机 (kiosk)")
    assert await definition(editor, "MEMO.md", "see §3‸.2") == [kiosk]
    assert await definition(editor, DIARY, "和 §‸3") == [("MEMO.md", 44, "## 3. Projects")]
    assert await definition(editor, DIARY, "md §0‸.2") == [("MEMO.md", 10, "### 0.2 Ports")]
    for nowhere in ("9110 §3‸.2", "§9‸.9", "`§0‸.1`"):
        assert await definition(editor, DIARY, nowhere) == []
    assert await references(editor, "MEMO.md", "### 3.2 码‸头") == [
        ("2026-11-08.md", 1, "§3.2"),
        ("MEMO.md", 15, "§3.2"),
    ]


async def test_entries_are_found_by_id_key_tag_and_link(harbor, connect):
    text = entry("tide", "Unlike `db-port`, see [[db-port]]", tags="[apis, api]", supersedes="\n  - db-port")
    harbor.write("memory/inbox/tide.md", text)
    editor, old = await connect(harbor), "memory/archive/db-port.md"
    assert await definition(editor, old, "by: db-‸port-v2") == [("db-port-v2.md", 1, "db-port-v2")]
    assert await definition(editor, old, "key: db‸-port") == [("db-port-v2.md", 4, "db-port")]
    assert await references(editor, old, "id: db‸-port") == [
        ("db-port-v2.md", 10, "db-port"),
        ("tide.md", 11, "db-port"),
        ("tide.md", 17, "db-port"),
        ("tide.md", 17, "db-port"),
        ("journal.md", 3, "db-port"),
    ]
    assert await references(editor, "memory/inbox/tide.md", ", a‸pi]") == [
        ("seat-hold.md", 6, "api"),
        ("seat-hold-v2.md", 6, "api"),
        ("tide.md", 6, "api"),
    ]


@pytest.mark.parametrize("profile", PROFILES)
async def test_links_lead_to_topics_and_back(project, connect, profile):
    write_topics(project)
    editor = await connect(project, profile)
    assert await definition(editor, "memory/MEMORY.md", "md#回‸滚") == [("部署.md", 4, "## 回滚")]
    assert await definition(editor, "memory/部署.md", "[[Real‸ ") == [("feedback_testing.md", 0, "")]
    assert await references(editor, "memory/部署.md", "# 部‸署") == [("MEMORY.md", 3, "部署.md#回滚")]
    assert await references(editor, "memory/feedback_testing.md", "No mo‸cks") == [
        ("MEMORY.md", 2, "feedback_testing.md"),
        ("部署.md", 2, "testing"),
        ("部署.md", 2, "Real database"),
    ]


async def test_a_date_leads_to_its_diary_and_an_anchor_to_its_mentions(harbor, connect):
    editor = await connect(harbor)
    assert await definition(editor, ".ofttold/index.md", "2026-11‸-07") == [("2026-11-07.md", 0, "")]
    assert await definition(editor, ".ofttold/memory.md", "2026-11‸-02") == []
    assert await references(editor, ".ofttold/memory.md", "**末‸班船") == [("2026-11-07.md", 10, "末班船")]


async def test_unsaved_text_is_what_counts(harbor, connect):
    editor, text = await connect(harbor), "😀😀 §0.3\n"
    editor.open(DIARY, text)
    assert await definition(editor, DIARY, "§0.3‸", text) == [("MEMO.md", 20, "### 0.3 Interpreters")]


async def test_every_feature_is_silent_on_markdown_that_is_no_memory(harbor, connect):
    harbor.write("README.md", "# Title\n[[db-port]] §0.2\n")
    editor = await connect(harbor)
    editor.open("README.md")
    asked = {
        types.TEXT_DOCUMENT_COMPLETION: {},
        types.TEXT_DOCUMENT_HOVER: {},
        types.TEXT_DOCUMENT_DEFINITION: {},
        types.TEXT_DOCUMENT_REFERENCES: {"context": types.ReferenceContext(include_declaration=True)},
        types.TEXT_DOCUMENT_PREPARE_RENAME: {},
        types.TEXT_DOCUMENT_RENAME: {"new_name": "x"},
    }
    for method, more in asked.items():
        assert await ask(editor, method, "README.md", "[[db‸-port", **more) is None
    for method in (types.TEXT_DOCUMENT_CODE_LENS, types.TEXT_DOCUMENT_DOCUMENT_LINK):
        params = types.METHOD_TO_TYPES[method][2](text_document=editor.document("README.md"))
        assert await editor.request(method, params) == []
