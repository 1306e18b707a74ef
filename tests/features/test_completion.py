import pytest
from lsprotocol import types

from memo_lsp.answers.navigation.completion import MOST_CHOICES
from tests.features.pointing import CURSOR, PROFILES, ask, codec_of, write_topics
from tests.lsp import applied
from tests.support import entry

DIARY = ".ofttold/diary/journal/2026-11-08.md"
ENTRY = "memory/inbox/seat-hold-v2.md"


async def items(editor, path, marked):
    text = marked.replace(CURSOR, "")
    (editor.change if path in editor.versions else editor.open)(path, text)
    found = await ask(editor, types.TEXT_DOCUMENT_COMPLETION, path, marked, text)
    return found["items"] if found else []


async def labels(editor, path, marked):
    return [item["label"] for item in await items(editor, path, marked)]


async def accepted(editor, path, marked):
    """The text once the first choice is taken."""
    first = (await items(editor, path, marked))[0]
    return applied(marked.replace(CURSOR, ""), [first["textEdit"]], codec_of(editor))


def front(lines):
    return f"---\n{lines}\n---\nBody\n"


@pytest.mark.parametrize("profile", PROFILES)
async def test_emotion_words(harbor, connect, profile):
    editor = await connect(harbor, profile)
    found = await items(editor, DIARY, "情绪：‸")
    assert [(item["label"], item["detail"]) for item in found][:2] == [
        ("踏实", "核对过，对得上"),
        ("好奇", "碰到没见过的东西"),
    ]
    assert await accepted(editor, DIARY, "情绪：好奇😀、踏實‸") == "情绪：好奇😀、踏实"
    assert await labels(editor, DIARY, "```\n情绪：‸\n```") == []
    assert await labels(editor, DIARY, "岔路：‸") == []
    live = "## 情绪缓存区\n- **现在**：`好‸`\n## 情绪词表\n- `踏实`\n- `好奇`\n"
    assert await labels(editor, ".ofttold/relationship.md", live) == ["好奇"]


@pytest.mark.parametrize("profile", PROFILES)
async def test_section_numbers_by_number_or_by_title(harbor, connect, profile):
    editor = await connect(harbor, profile)
    assert await labels(editor, DIARY, "## 3:30 夜\n😀见 §3‸") == ["3", "3.1", "3.2"]
    assert await accepted(editor, DIARY, "😀见 §port‸。") == "😀见 §0.2。"
    (kiosk,) = await items(editor, DIARY, "§自助‸")
    assert kiosk["detail"] == "码头自助机 (kiosk)"
    assert kiosk["filterText"].startswith("自助")


async def test_an_entrys_fields_and_their_values(harbor, connect):
    editor = await connect(harbor)
    assert await labels(editor, ENTRY, front("status: active\nsource: x\ns‸")) == [
        *("scope", "supersedes", "superseded_by", "tags"),
    ]
    assert await accepted(editor, ENTRY, front("ver‸")) == front("verify_when: ")
    assert await accepted(editor, ENTRY, front("type:‸")) == front("type: fact")
    assert await labels(editor, ENTRY, front("key: db‸")) == ["db-port"]
    assert await labels(editor, ENTRY, front("topic: ‸")) == ["Booking", "数据库", "Releases"]
    assert await accepted(editor, ENTRY, front("tags: [api, 端‸]")) == front("tags: [api, 端口]")
    assert "api" not in await labels(editor, ENTRY, front("tags: [api, ‸]"))
    assert await labels(editor, ENTRY, front("tags:\n  - api\n  - mon‸")) == ["money"]
    assert await labels(editor, ENTRY, front("verify_when: 3 mon‸")) == ["2027-02-08"]


async def test_the_holder_of_the_key_is_the_first_id_to_supersede(harbor, connect):
    found = await labels(await connect(harbor), ENTRY, front("key: seat-hold\nsupersedes: [‸]"))
    assert found[0] == "seat-hold"
    assert "db-port" in found
    assert "seat-hold-v2" not in found


async def test_dates(harbor, connect):
    editor, notes = await connect(harbor), ".ofttold/memory.md"
    assert await labels(editor, notes, "Noted `2026-11-0‸`") == ["2026-11-08", "2026-11-09", "2026-11-07"]
    assert await accepted(editor, notes, "## 待办\n- [ ] ‸") == "## 待办\n- [ ] 2026-11-08"
    assert await labels(editor, notes, "Port 2026‸") == []
    assert await labels(editor, notes, "-‸") == []


@pytest.mark.parametrize("profile", PROFILES)
async def test_links_and_a_topics_front_matter(project, connect, profile):
    write_topics(project)
    project.write("memory/on call (night).md", front("name: Nights\ndescription: Who answers"))
    editor, topic = await connect(project, profile), "memory/部署.md"
    (testing,) = await items(editor, topic, "[[test‸")
    assert testing["detail"] == "Tests: never a mock"
    assert await accepted(editor, topic, "😀 [[test‸") == "😀 [[feedback_testing]]"
    assert await accepted(editor, topic, "[[test‸]]") == "[[feedback_testing]]"
    assert await accepted(editor, topic, "[值班](./on‸)") == "[值班](./on%20call%20%28night%29.md)"
    assert await accepted(editor, topic, "[x](MEMORY.md#‸)") == "[x](MEMORY.md#index)"
    assert await accepted(editor, topic, "## 回 滚\n[x](#‸)") == "## 回 滚\n[x](#回-滚)"
    assert await labels(editor, topic, "[x](https://‸") == []
    assert await labels(editor, topic, front("name: x\n‸")) == ["description", "type"]
    assert await labels(editor, topic, front("metadata:\n  type: f‸")) == ["feedback", "reference"]


async def test_a_long_list_is_cut_and_narrows_as_one_types(harbor, connect):
    for number in range(MOST_CHOICES + 50):
        harbor.write(f"memory/facts/tide-{number:03}.md", entry(f"tide-{number:03}"))
    editor = await connect(harbor)
    assert len(await labels(editor, "MEMO.md", "[[tide‸")) == MOST_CHOICES
    assert await accepted(editor, "MEMO.md", "[x](tide-149‸)") == "[x](memory/facts/tide-149.md)"
