import shutil

import pytest

from memo_lsp.checks.store.offers import offers_for
from tests.store_support import fields, names, stock
from tests.support import entry

LINKS = ("status", "superseded_by", "category")


@pytest.fixture
def store(project):
    return stock(
        project,
        {
            "archive/first": entry("first", key="port", status="superseded", superseded_by="second"),
            "facts/second": entry("second", "Port two", key="port", supersedes="[first]"),
            "inbox/third": entry("third", "Port three", key="port"),
            "inbox/rule": entry("rule", "A rule", type="decision"),
            "facts/other": entry("other", "Another matter"),
        },
    )


def errors(project):
    return [row for row in project.call("memo/check")["findings"] if row["severity"] in ("error", "warning")]


def test_promote_moves_the_same_bytes_to_the_folder_of_the_type(store):
    before = store.read("memory/inbox/rule.md")
    answer = store.call("memo.promote", id="rule")
    assert answer["moves"] == {"memory/inbox/rule.md": "memory/decisions/rule.md"}
    assert store.read(answer["path"]) == before
    assert store.read("memory/journal.md").endswith("\n- 2026-11-08 20:00 promoted rule\n")


def test_promote_names_the_holder_of_its_key(store):
    refusal = store.refused("memo.promote", id="third")
    assert (refusal.reason, refusal.data["holders"]) == ("key-conflict", ["second"])
    assert "--supersedes second" in refusal.message


def test_promote_can_replace_several_entries_of_any_key_and_folder(store):
    store.call("memo.promote", id="third", supersedes=["second", "other", "rule", "memory/facts/other.md"])
    assert fields(store, "facts/third", "supersedes") == [["second", "other", "rule"]]
    for old in ("second", "other", "rule"):
        assert fields(store, f"archive/{old}", *LINKS) == ["superseded", "third", "已蒸馏"]
    assert errors(store) == []


def test_supersede_leaves_the_new_entry_where_it_is_and_says_so(store):
    assert (
        "still a candidate"
        in store.call("memo.supersede", old="second", new="third", category="moved")["text"]
    )
    assert fields(store, "archive/second", *LINKS) == ["superseded", "third", "moved"]
    assert fields(store, "inbox/third", "supersedes") == [["second"]]


def test_superseding_again_repeats_no_link(store):
    store.call("memo.supersede", old="first", new="second")
    assert fields(store, "facts/second", "supersedes") == [["first"]]
    assert errors(store) == []


def test_demote_frees_the_key(store):
    before = store.read("memory/facts/second.md")
    store.call("memo.demote", id="second")
    store.call("memo.promote", id="third")
    assert store.read("memory/inbox/second.md") == before


def test_archive(store):
    store.call("memo.archive", id="other")
    assert fields(store, "archive/other", *LINKS) == ["expired", None, "已废弃"]


def test_archive_with_a_successor_links_both_ways(store):
    store.call("memo.archive", id="other", supersededBy="second")
    assert fields(store, "archive/other", *LINKS) == ["superseded", "second", "已废弃"]
    assert fields(store, "facts/second", "supersedes") == [["first", "other"]]


def test_restore_clears_both_ends_of_the_link(store):
    store.call("memo.restore", id="first")
    assert fields(store, "inbox/first", "status", "superseded_by") == ["active", None]
    assert fields(store, "facts/second", "supersedes") == [[]]


def test_rm_leaves_no_dangling_link(store):
    store.call("memo.supersede", old="second", new="third")
    store.call("memo.rm", id="third")
    assert "inbox/third" not in names(store)
    assert fields(store, "archive/second", "status", "superseded_by") == ["expired", None]
    assert errors(store) == []


def test_rm_of_a_stray_copy_keeps_the_links_of_the_original(store):
    store.write("memory/inbox/second.md", store.read("memory/facts/second.md"))
    assert store.refused("memo.rm", id="second").reason == "ambiguous"
    store.call("memo.rm", id="memory/inbox/second.md")
    assert fields(store, "archive/first", "status", "superseded_by") == ["superseded", "second"]


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("promote", {"id": "second"}, "wrong-state"),
        ("promote", {"id": "thrid"}, "not-found"),
        ("promote", {"id": "../facts/second"}, "not-found"),
        ("promote", {"id": "third", "supersedes": ["other"]}, "key-conflict"),
        ("promote", {"id": "third", "supersedes": ["second", "first"]}, "wrong-state"),
        ("promote", {"id": "third", "supersedes": ["second", "absent"]}, "not-found"),
        ("promote", {"id": "rule", "supersedes": ["rule"]}, "wrong-state"),
        ("supersede", {"old": "first", "new": "other"}, "wrong-state"),
        ("supersede", {"old": "second", "new": "first"}, "cycle"),
        ("supersede", {"old": "second", "new": "third", "category": "x" * 41}, "too-long"),
        ("demote", {"id": "rule"}, "wrong-state"),
        ("demote", {"id": "first"}, "wrong-state"),
        ("archive", {"id": "rule"}, "wrong-state"),
        ("archive", {"id": "first"}, "wrong-state"),
        ("archive", {"id": "other", "supersededBy": "other"}, "wrong-state"),
        ("restore", {"id": "second"}, "wrong-state"),
        ("rm", {"id": "second"}, "wrong-state"),
        ("rm", {"id": "first"}, "wrong-state"),
    ],
)
def test_a_refusal_changes_nothing(store, name, arguments, reason):
    assert store.refused(f"memo.{name}", **arguments).reason == reason


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("inbox/rule", entry("rule", type="note"), "bad-type"),
        ("inbox/rule", entry("rule", superseded_by="other"), "wrong-state"),
        ("inbox/rule", entry("rule").encode("gbk"), "not-utf8"),
        ("inbox/rule", entry("rule", "<<<<<<< ours\nOne\n=======\nTwo\n>>>>>>> theirs"), "merge-conflict"),
        ("decisions/RULE", entry("shouted"), "exists"),
    ],
)
def test_a_faulty_file_is_not_promoted(store, name, content, reason):
    store.write(f"memory/{name}.md", content)
    assert store.refused("memo.promote", id="rule").reason == reason


def test_a_move_works_where_git_dropped_the_folder_and_the_path_is_not_ascii(store):
    shutil.rmtree(store.root / "memory/archive")
    store.write("memory/facts/端口.md", entry("端口", key="null"))
    store.call("memo.archive", id="端口")
    assert [name for name in names(store) if "端口" in name] == ["archive/端口"]
    assert (store.root / "memory/decisions").is_dir()


def test_tidy_skips_an_entry_whose_place_is_taken(store):
    for name in ("facts/first", "facts/stray", "inbox/stray"):
        store.write(f"memory/{name}.md", entry(name.split("/")[1], status="superseded"))
    store.call("memo.tidy")
    assert {"facts/first", "archive/stray", "facts/stray"} <= set(names(store))
    assert "category" not in fields(store, "archive/stray")


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("third", ["supersede", "rm"]),
        ("rule", ["promote", "rm"]),
        ("second", ["demote", "archive"]),
        ("first", ["restore"]),
    ],
)
def test_every_step_that_is_offered_can_be_taken(store, name, kinds):
    model = store.workspace.memory.need_store()
    offers = list(offers_for(model, model.need(name)))
    assert [kind for kind, _ in offers] == kinds
    for _, fix in offers:
        store.call(fix.command.name, **fix.command.arguments)
        assert errors(store) == []
        store.call("memo.undo")


def test_a_candidate_that_names_what_it_replaces_is_offered_to_replace_it(store):
    store.write("memory/inbox/rule.md", entry("rule", supersedes="[other]"))
    store.workspace.refresh()
    model = store.workspace.memory.need_store()
    _, fix = next(offers_for(model, model.need("rule")))
    assert fix.command == ("memo.promote", {"id": "rule", "supersedes": ["other"]})
