import pytest
from lsprotocol import types

from tests.features.pointing import PROFILES, ask, covered, write_topics
from tests.support import entry

DIARY = ".ofttold/diary/journal/2026-11-08.md"


async def hover(editor, path, marked):
    found = await ask(editor, types.TEXT_DOCUMENT_HOVER, path, marked)
    return found and found["contents"]["value"]


async def test_a_section_shows_its_start_and_cost(harbor, connect):
    section = harbor.call("memo/section", section="3.2")["body"]
    (tokens,) = (row["tokens"] for row in harbor.call("memo/outline")["sections"] if row["id"] == "3.2")
    text = await hover(await connect(harbor), "MEMO.md", "see §‸3.2")
    assert text.startswith("**3.2 码头自助机 (kiosk)**")
    assert f"MEMO.md §3.2 · ≈{tokens} tokens · {len(section)} characters" in text
    assert "```text\n别名：kiosk" in text
    assert "Playbooks" not in text


@pytest.mark.parametrize("profile", PROFILES)
async def test_a_word_shows_its_meaning_and_use(harbor, connect, profile):
    harbor.write(".ofttold/diary/journal/2026-11-01.md", "情绪：踏实\n情绪：踏实\n情绪：糊涂\n")
    editor = await connect(harbor, profile)
    found = await ask(editor, types.TEXT_DOCUMENT_HOVER, DIARY, "：踏‸实")
    assert covered(editor, DIARY, found["range"]) == "踏实"
    assert found["contents"]["value"].split("\n- ")[1:] == [
        "核对过，对得上",
        "Felt 3 times on 2 days, first on 2026-11-01",
        "Latest: 2026-11-08 16:40 关掉重试",
    ]
    assert await hover(editor, ".ofttold/diary/journal/2026-11-01.md", "糊‸涂") is None
    assert await hover(editor, DIARY, "一位‸乘客") is None


async def test_an_anchor_says_why_it_weighs_what_it_does(harbor, connect):
    editor = await connect(harbor, options={"notebook": {"anchorCap": 2}})
    text = await hover(editor, ".ofttold/memory.md", "**末‸班船")
    assert "Weight 0.61, rank 2 of 3\n" in text
    assert "mentions “末班船” on 1 day, the latest 1 day ago" in text
    assert "rank 3 of 3: sunk, since only 2 stay in view" in await hover(
        editor, ".ofttold/memory.md", "车‸道"
    )


async def test_an_entry_shows_its_history_both_ways(harbor, connect):
    for name, other in (("hen", "egg"), ("egg", "hen")):
        harbor.write(f"memory/archive/{name}.md", entry(name, supersedes=f"[{other}]", superseded_by=other))
    editor = await connect(harbor)
    old = await hover(editor, "memory/facts/db-port-v2.md", "[db‸-port]")
    assert "fact · superseded · 2026-10-01 · harbor-standup" in old
    assert "Replaced by db-port-v2 (in force, 2026-10-20): 开发库 PostgreSQL 监听 5544 端口" in old
    new = await hover(editor, "memory/facts/db-port-v2.md", "id: db‸")
    assert "Replaces db-port (superseded, 2026-10-01)" in new
    assert "To be reviewed on 2027-04-20" in new
    assert "Its key is held by seat-hold " in await hover(editor, "memory/inbox/seat-hold-v2.md", "A se‸at")
    assert "Topic Booking: 3 entries" in await hover(editor, "memory/facts/seat-hold.md", "Boo‸king")
    assert (await hover(editor, "memory/archive/hen.md", "id: h‸en")).count("Replace") == 2


async def test_a_topic_shows_its_description_and_no_secret(project, connect):
    write_topics(project)
    secret = "ghp_" + "x7Kq9ZtB2mVw4RsD8nLc3JfH6yPa1GeU5oTi"
    project.replace("memory/feedback_testing.md", "No mocks.", f"Use {secret}\n" + "more\n" * 20)
    text = await hover(await connect(project), "memory/部署.md", "[[test‸ing")
    assert "- Tests: never a mock" in text
    assert "```text\nUse " in text
    assert "… 9 more lines" in text
    assert secret[8:] not in text


async def test_a_client_without_markdown_gets_plain_text(harbor, connect):
    def plain_only(capabilities):
        capabilities.text_document.hover.content_format = [types.MarkupKind.PlainText]

    editor = await connect(harbor, adjust=plain_only)
    found = await ask(editor, types.TEXT_DOCUMENT_HOVER, "MEMO.md", "### 0.5 Comm‸ands")
    assert found["contents"]["kind"] == "plaintext"
    assert found["contents"]["value"].startswith("0.5 Commands\nMEMO.md §0.5")
