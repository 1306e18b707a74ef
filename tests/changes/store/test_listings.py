import pytest

from tests.store_support import stock
from tests.support import entry

LINE = "- 2026-11-08 20:00 Sailed"


def test_the_index_has_upstreams_layout(project):
    files = {"facts/b": entry("b", "Two", tags="[x, y]"), "facts/A": entry("A", "One", key=None, topic=None)}
    files |= {"inbox/c": entry("c", "Three"), "archive/d": entry("d", status="superseded")}
    stock(project, files).call("memo.index")
    assert project.read("memory/index.md") == (
        "# 记忆索引（自动生成，勿手改）\n\n由 `mem index` 生成，最后更新：2026-11-08 20:00\n\n"
        "共 4 条｜active 3｜inbox 1｜superseded 1\n\n"
        "## 事实（当前真相）\n\n- `A` — One\n- `b` — Two  [key: b]  「Tests」  #x #y\n\n"
        "## 决策\n\n（空）\n\n\n"
        "## 候选（收件箱，未注入）\n\n- `c` — Three  [key: c]  「Tests」\n\n"
    )


def test_an_index_is_not_rewritten_for_its_time_alone(project, monkeypatch):
    stock(project, {"facts/a": entry("a")}).call("memo.index")
    before = project.files()
    monkeypatch.setenv("MEMO_LSP_NOW", "2026-12-01T08:00")
    project.call("memo.index")
    assert project.files() == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, f"# 记忆流水（journal）\n\n## 流水\n{LINE}\n"),
        ("", f"{LINE}\n"),
        ("- old\n\n\n", f"- old\n{LINE}\n\n\n"),
        ("\ufeff## 流水\r\n- old", f"\ufeff## 流水\r\n- old\r\n{LINE}"),
        ("- old\n<!-- memory:append -->\nFooter\n", f"- old\n{LINE}\n<!-- memory:append -->\nFooter\n"),
    ],
)
def test_where_a_journal_line_goes(project, before, after):
    stock(project, {} if before is None else {"journal": before}).call("memo.journal", text="Sailed")
    assert project.read("memory/journal.md") == after


def test_a_journal_that_is_not_utf8_is_named_and_never_written(project):
    stock(project, {"journal": "## 流水\n".encode("gbk"), "inbox/a": entry("a")})
    refusal = project.refused("memo.promote", id="a")
    assert refusal.reason == "not-utf8"
    assert "memory/journal.md" in refusal.message
