import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memo_lsp.index.refusal import Refusal

NOTES, RELATIONSHIP, INDEX = (f".ofttold/{name}.md" for name in ("memory", "relationship", "index"))


@pytest.mark.parametrize(
    ("before", "arguments", "after"),
    [
        (
            "## 常被提起\n\n- **a** → b\n\n## 待办\n",
            {},
            "## 常被提起\n\n- **a** → b\n- **新** → `2026-11-08` 起｜新，事\n\n## 待办\n",
        ),
        (
            "## 常被提起（上限 8 条）\n> 说明\n## X",
            {},
            "## 常被提起（上限 8 条）\n> 说明\n\n- **新** → `2026-11-08` 起｜新，事\n\n## X",
        ),
        (
            "## 常被提起\n\n## Oft-told\n* **a** -> `2026-01-01` | b\n",
            {"title": "k·j"},
            "## 常被提起\n\n## Oft-told\n* **a** -> `2026-01-01` | b\n* **k·j** -> `2026-11-08` 起 | 新，事\n",
        ),
        (
            "\ufeff# 記憶\r\n## 我是誰",
            {"kind": "task"},
            "\ufeff# 記憶\r\n## 我是誰\r\n\r\n## 待辦\r\n\r\n- [ ] 2026-11-08 起 ｜ 新，事",
        ),
        (
            "## 待办事项\n- [ ] 2026/11/1 起 | a\n",
            {"kind": "task", "due": "2026年12月1日"},
            "## 待办事项\n- [ ] 2026/11/1 起 | a\n- [ ] 2026-11-08 起 | 2026-12-01 到期 | 新，事\n",
        ),
    ],
)
def test_a_note_follows_its_files_spelling_and_touches_nothing_else(project, before, arguments, after):
    project.write(NOTES, before)
    project.call("memo/rememberNote", text=" 新，事 ", **arguments)
    assert project.read(NOTES) == after
    assert project.refused("memo/rememberNote", text="新，事", **arguments).reason == "duplicate"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"text": " "}, "empty"),
        ({"text": "a\n## 硬约定"}, "multi-line"),
        ({"text": "a\u2028b"}, "multi-line"),
        ({"text": "a", "kind": "memo"}, "bad-arguments"),
        ({"text": "a", "due": "2026-12-01"}, "bad-date"),
        ({"text": "a", "kind": "task", "due": "2026-13-45"}, "bad-date"),
        ({"text": "核对十月的退款", "kind": "task"}, "duplicate"),
        ({"text": "a", "title": "Example: b"}, "bad-title"),
    ],
)
def test_a_bad_note_is_refused(harbor, arguments, reason):
    assert harbor.refused("memo/rememberNote", **arguments).reason == reason


def test_a_note_is_never_saved_into_an_open_fence(project):
    project.write(NOTES, "## 待办\n\n```\n")
    assert project.refused("memo/rememberNote", text="a", kind="task").reason == "unclosed-fence"


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["a", "记", "**", "`", "<!--", "-->", "# ", "[x] ", "｜", "（", "）", " "]),
        min_size=1,
    )
)
def test_any_text_that_is_saved_is_read_back_and_hides_nothing(harbor, pieces):
    original = harbor.read(NOTES)
    try:
        harbor.call("memo/rememberNote", text="".join(pieces))
        harbor.call("memo/rememberNote", text="".join(pieces), kind="task")
        notebook = harbor.workspace.memory.notebook
        assert (len(notebook.anchors), len(notebook.tasks)) == (4, 4)
        harbor.call("memo/completeTask", text="".join(pieces))
        assert harbor.workspace.memory.notebook.tasks[-1].done
    except Refusal as refusal:
        assert refusal.reason in ("empty", "bad-title")
    finally:
        harbor.write(NOTES, original)


def test_a_new_anchor_does_not_sink_for_an_old_mention(harbor):
    harbor.write(".memo.toml", "[notebook]\nanchorCap = 1\n")
    harbor.call("memo/rememberNote", text="雾天停航", title="大雾")
    assert "雾天停航" in harbor.call("memo/inject")["text"]


def test_completing_ticks_only_an_open_task_in_its_section(project):
    text = "## 其他\n- [ ] 事\n## 待办\n```\n- [ ] 事\n```\n- [x] 事\n- [ ] 2026-11-01 起｜事  \r\n- [ ] 另 <!-- c -->"
    project.write(NOTES, text)
    project.call("memo/completeTask", text="- [ ] 2026-11-01 起 ｜ 事")
    project.call("memo/completeTask", text="另")
    done = "- [x] 2026-11-01 起｜事（2026-11-08 完成）\r\n- [x] 另（2026-11-08 完成） <!-- c -->"
    assert project.read(NOTES) == text.partition("- [ ] 2026")[0] + done
    assert project.refused("memo/completeTask", text="事").reason == "not-found"


def test_an_unknown_task_lists_the_open_ones(harbor):
    assert "核对十月的退款" in harbor.refused("memo/completeTask", text="核对").message


def test_the_emotion_keeps_the_users_tail_and_takes_only_known_words(harbor):
    harbor.replace(RELATIONSHIP, "更新）", "更新，旧） → 简短些")
    for _ in range(2):  # twice in a minute is fine
        assert "好奇" in harbor.call("memo/rememberEmotion", word="好奇", why="新（的）\n`事`")["text"]
    assert "- **现在**：`好奇`（2026-11-08 20:00 更新，新 的 事） → 简短些\n" in harbor.read(RELATIONSHIP)
    harbor.call("memo/rememberEmotion", word="踏實", why="👨‍👩‍👧" * 40)
    assert "`踏实`" in harbor.read(RELATIONSHIP).split("\n")[4]
    assert "👧…）" in harbor.read(RELATIONSHIP)
    refusal = harbor.refused("memo/rememberEmotion", word="烦躁")
    assert (refusal.reason, refusal.data["words"]) == ("unknown-emotion", ["踏实", "好奇", "着急"])


def test_snippets_go_under_todays_heading(harbor):
    harbor.call("memo/rememberSnippet", text="一", at="9：05")
    harbor.call("memo/rememberSnippet", text="二")
    assert harbor.read(".ofttold/snippets.md") == "# 片段\n\n## 2026-11-08\n\n- 09:05 一\n- 20:00 二\n"
    assert harbor.refused("memo/rememberSnippet", text="二").reason == "duplicate"
    assert harbor.refused("memo/rememberSnippet", text="三", at="25:00").reason == "bad-time"
    assert "2 snippets today" in harbor.call("memo/inject")["text"]


def test_tiering_moves_entries_whole(project):
    project.write(
        INDEX,
        "## 熱層\n\n- **2026-11-08** a\n- **2026-10-02（补二）** b\n  - c\n- **2026-10-01** d\n\n## Warm\n## 冷層",
    )
    project.call("memo/tierIndex", days=["2026-10-01", "2026/10/2"], text="两天")
    assert project.read(INDEX) == (
        "## 熱層\n\n- **2026-11-08** a\n\n## Warm\n\n- 两天\n\n"
        "## 冷層\n\n- **2026-10-02（补二）** b\n  - c\n\n- **2026-10-01** d"
    )
    assert project.refused("memo/tierIndex", days=["2026-10-01"], text="x").reason == "not-found"
    assert project.refused("memo/tierIndex", days=[], text="x").reason == "empty"


def test_a_flat_index_gets_its_tiers_and_loses_nothing(project):
    project.write(INDEX, "Above.\n\n# 索引\n\n## 月份\n\n### 2026-10\n\n- **10-01** a\n- **10-30** b\n")
    project.call("memo/tierIndex", days=["2026-10-01"], text="一天")
    lines = [line[:16] for line in project.read(INDEX).split("\n") if line]
    assert [line[:5] if line.startswith("## ") else line for line in lines] == [
        *["Above.", "# 索引", "## 热层", "### 月份", "### 2026-10", "- **10-30** b"],
        *["## 温层", "- 一天", "## 冷层", "- **2026-10-01**"],
    ]


def test_every_tool_works_at_once_on_what_init_makes(project):
    for layout in ("notebook", "store", "handbook"):
        assert project.run("init", layout).returncode == 0
    assert project.call("memo/check", all=True)["findings"] == []
    made = project.files()
    assert [
        project.call("memo.init", layout=layout)["created"] for layout in ("notebook", "store", "handbook")
    ] == [[]] * 3
    assert project.files() == made
    assert "Anchors" not in project.call("memo/inject")["text"]
    for command in (
        *(
            ["note", "Deploys need a ticket"],
            ["note", "Ask", "--kind", "task"],
            ["done", "Ask"],
            ["emotion", "平静"],
        ),
        *(["snippet", "Rain"], ["new", "It is so", "--type", "fact", "--key", "so"], ["promote", "so"]),
        *(
            ["quick", "ports"],
            ["project", "this"],
            ["status"],
            ["playbook", "P1"],
            ["append", "0.2", "- web: 80"],
        ),
        *(["compact"], ["lite"], ["search", "web"], ["due"], ["check", "--strict"]),
    ):
        done = project.run(*command)
        assert done.returncode == 0, (command, done.stderr, done.stdout)
    project.replace(INDEX, "全文）\n", "全文）\n\n- **2026-10-01** a\n")
    project.call("memo/tierIndex", days=["2026-10-01"], text="b")
    assert project.findings() == [("memory/facts/so.md", 6, "no-topic")]


def test_init_adds_only_what_is_missing(project):
    project.write(".ofttold/MEMORY.md", "Mine.")
    created = project.call("memo.init", layout="notebook")["created"]
    assert (NOTES in created, RELATIONSHIP in created, project.read(".ofttold/MEMORY.md")) == (
        False,
        True,
        "Mine.",
    )


@pytest.mark.parametrize("text", ["2020-01-01 起改用 pnpm", "PyCharm 2024.1.5 hangs"])
def test_a_date_or_version_in_a_title_does_not_date_a_new_anchor(project, text):
    project.write(NOTES, "## 常被提起\n")
    project.call("memo/rememberNote", text=text)
    (anchor,) = project.workspace.memory.notebook.anchors
    assert (str(anchor.day), anchor.text.endswith(text)) == ("2026-11-08", True)
