import pytest

from tests.store_support import stock
from tests.support import entry


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[x](../inbox/a.md#结论)", "[x](a.md#结论)"),
        ('[x](<../inbox/a.md> "title")', '[x](<a.md> "title")'),
        ("[x](..\\inbox\\a.md)", "[x](a.md)"),
        ("[x](/memory/inbox/a.md)", "[x](/memory/facts/a.md)"),
        ("[x]: ../inbox/a.md", "[x]: a.md"),
        ("[[a]] `[x](../inbox/a.md)` [x](https://example.com/inbox/a.md)", None),
    ],
)
def test_links_to_a_moved_entry_follow_it(project, before, after):
    stock(project, {"inbox/a": entry("a"), "facts/b": entry("b") + f"\n{before}\n"}).call(
        "memo.promote", id="a"
    )
    assert project.read("memory/facts/b.md") == entry("b") + f"\n{after or before}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[x](b.md) ![x](shot.png)", "[x](../inbox/b.md) ![x](../inbox/shot.png)"),
        ("[x](../facts/c.md) [x](../../src/main.py) [x](#理由) [x](a.md)", None),
        ("Call handlers[0](event) or table[key](args.first)", None),
        ("[note]: unconfirmed", None),
    ],
)
def test_a_moved_entrys_own_links_still_lead_where_they_did(project, before, after):
    stock(project, {"inbox/a": entry("a", before), "inbox/b": entry("b")}).call("memo.promote", id="a")
    assert project.read("memory/facts/a.md") == entry("a", after or before)


def test_two_entries_that_move_at_once(project):
    stock(
        project,
        {
            "inbox/new": entry("new", "[x](../facts/old.md)"),
            "facts/old": entry("old", "[x](../inbox/new.md)"),
        },
    )
    project.call("memo.promote", id="new", supersedes=["old"])
    assert "[x](../archive/old.md)" in project.read("memory/facts/new.md")
    assert "[x](../facts/new.md)" in project.read("memory/archive/old.md")
    assert "[x](../archive/old.md)" in project.read("memory/index.md")


def test_a_rename_reaches_the_journal_and_other_layouts_and_is_undone_there_too(project):
    stock(project, {"facts/端口": entry("端口"), "journal": "- see [[端口|it]], [x](./facts/端口.md)\n"})
    project.write("MEMO.md", "\ufeff## 1. Ports\r\n[x](memory/facts/%E7%AB%AF%E5%8F%A3.md)")
    before = project.files()
    project.call("memo.rename", old="端口", new="port")
    assert project.read("MEMO.md") == "\ufeff## 1. Ports\r\n[x](memory/facts/port.md)"
    assert project.read("memory/journal.md") == (
        "- see [[port|it]], [x](./facts/port.md)\n- 2026-11-08 20:00 renamed 端口 to port\n"
    )
    project.call("memo.undo")
    assert project.files() == before


def test_a_name_that_means_another_file_is_left_alone(project):
    files = {"facts/db_port": entry("db_port"), "facts/db-port": entry("db-port")}
    stock(project, files | {"facts/c": entry("c", "[[db_port]] [[db-port]]")})
    project.call("memo.rename", old="db_port", new="port")
    assert project.read("memory/facts/c.md") == entry("c", "[[port]] [[db-port]]")
