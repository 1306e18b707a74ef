"""The index stays current, is shared safely, and survives whatever happens to its file."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from itertools import count, islice

import pytest

from memo_lsp.index.markdown.text import Text
from memo_lsp.operations import OPERATIONS, call
from memo_lsp.search import searching
from memo_lsp.search.filter import Filter
from memo_lsp.search.storage import cache_file as search_cache
from memo_lsp.search.storage import database as search_database
from memo_lsp.search.storage import helpers, search_index, updater
from memo_lsp.workspace import workspace
from memo_lsp.workspace.buffers import Buffer
from tests.support import COMMAND, Project

WORDS = ["proxy", "timeout", "backup", "端口", "数据库", "1.4.2", "quokka", "cache"]


def ids(project, query, **arguments):
    return [hit["id"] for hit in project.call("memo/search", query=query, **arguments)["hits"]]


def sections(many, word="note"):
    return "".join(f"## {n} Title\n\n{word} number {n}\n\n" for n in range(1, many + 1))


def steps(project):
    """The work of catching up, in the smallest steps there are."""
    project.workspace.refresh()
    return search_index.search_index(project.workspace).catch_up(step_seconds=0)


def type_into(project, path, text):
    buffer = Buffer(project.uri(path), str(project.root / path), 1, Text.of(text))
    project.workspace.buffers[buffer.uri] = buffer
    return buffer


@pytest.fixture
def cache(project, isolated):
    project.write("MEMO.md", sections(60))
    assert ids(project, "number 7")[0] == "7"
    (file,) = isolated.rglob("*.sqlite")
    return file


@pytest.fixture
def analysed(monkeypatch):
    """The texts that get indexed."""
    texts, analyse = [], search_database.analyse
    monkeypatch.setattr(search_database, "analyse", lambda text: texts.append(text) or analyse(text))
    return texts


def test_new_changed_and_deleted_files_show_at_once(project):
    project.write("MEMO.md", "## 1 One\nquokka\n")
    assert ids(project, "quokka") == ["1"]
    project.write("MEMO.md", "## 1 One\nwombat\n")
    diary = project.write(".ofttold/diary/2026-11-08.md", "quokka\n")
    assert ids(project, "quokka") == [".ofttold/diary/2026-11-08.md"]
    diary.unlink()
    assert ids(project, "quokka") == []


def test_what_a_helper_analysed_is_stored_as_our_own_work_is_unless_it_is_stale(project, monkeypatch):
    for day in range(1, 21):
        project.write(f".ofttold/diary/2026-10-{day:02}.md", sections(3, WORDS[day % len(WORDS)]))
    time.sleep(0.06)  # a helper leaves out what was written in the present clock tick
    monkeypatch.setattr(helpers, "FILES_FOR_A_HELPER", 10)
    monkeypatch.setattr(helpers, "_cores", lambda: 3)
    paths, analyses = list(project.workspace.memory.files), []
    with closing(helpers.Helpers(project.workspace, paths)) as running:
        for _ in range(6000):
            analyses += running.finished()
            if len(analyses) == len(paths):
                break
            time.sleep(0.01)
    assert sorted(each.path for each in analyses) == sorted(paths)
    project.write(paths[-1], "## 1 Title\n\nwombat\n")
    project.workspace.refresh()
    stored = []
    for finished in (analyses, []):
        work = updater.Updater(project.workspace, lambda file: True)
        work.plan(None)
        work.work(60, lambda given=iter(finished): given)  # noqa: B008
        stored.append(
            (list(work.database.passages(Filter())), work.database.count(["wombat", "端口"], Filter()))
        )
        assert not work.pending
    assert stored[0] == stored[1] and stored[0][1] > 1


def test_an_edit_redoes_only_its_section_and_moves_the_rest(project, cache, analysed):
    project.replace("MEMO.md", "note number 3\n", "quokka\nand more\n")
    assert project.call("memo/search", query="number 60")["hits"][0]["matchLine"] == 240
    assert [text for text in analysed if "\n\n" in text] == ["## 3 Title\n\nquokka\nand more"]


def test_another_process_uses_the_index_as_it_is(project, cache, analysed):
    assert ids(Project(project.root), "number 9")[0] == "9"
    assert analysed == []


def test_text_read_within_a_clock_tick_of_a_write_is_not_trusted_by_the_next_process(project, monkeypatch):
    monkeypatch.setattr(workspace.Workspace, "version", lambda self, path: "the same stamp")
    monkeypatch.setattr(workspace, "is_racy", lambda stamp, read_at: True)
    project.write("MEMO.md", "## 1 One\nquokka\n")
    assert ids(project, "quokka") == ["1"]
    project.write("MEMO.md", "## 1 One\nwombat\n")
    assert ids(Project(project.root), "wombat") == ["1"]


def test_an_unsaved_buffer_is_searched_here_and_nowhere_else(project, cache):
    buffer = type_into(project, "MEMO.md", "## 1 One\nquokka \ud800\n")
    assert (ids(project, "quokka"), ids(project, "note")) == (["1"], [])
    assert ids(project, "quokka", mode="literal") == ["1"]
    assert b"quokka" not in cache.read_bytes()
    assert ids(Project(project.root), "quokka") == []
    del project.workspace.buffers[buffer.uri]
    assert (ids(project, "quokka"), ids(project, "number 7")[0]) == ([], "7")


def test_an_unsaved_buffer_scores_as_it_will_once_saved(project, cache):
    project.write(".ofttold/memory.md", "## Ports\nThe postgresql port.\n")
    project.write("MEMO.md", sections(9, "postgresql port"))
    project.call("memo/search", query="port")
    type_into(project, "MEMO.md", typed := "## 1 One\nThe port of postgres.\n\n## 2 Two\nNothing.\n")
    unsaved = project.call("memo/search", query="postgres port")["hits"]
    project.write("MEMO.md", typed)
    assert len(unsaved) == 2
    assert unsaved == Project(project.root).call("memo/search", query="postgres port")["hits"]


def test_an_unsaved_buffer_hides_its_file_however_its_rows_lie_among_others(project, cache):
    project.write(".memo.toml", 'include = ["other.md"]\n')
    for many in range(1, 12):  # each round adds a row of each file in turn
        project.write("MEMO.md", sections(many, "quokka"))
        project.write("other.md", sections(many, "other quokka"))
        assert project.call("memo/search", query="quokka")["total"] == 2 * many
    for typed_into, other in [("MEMO.md", "other.md"), ("other.md", "MEMO.md")]:
        project.workspace.buffers.clear()
        type_into(project, typed_into, "## 1 One\nnothing\n")
        found = project.call("memo/search", query="quokka", limit=50)
        assert (found["total"], [hit["path"] for hit in found["hits"]]) == (11, [other] * 11)


def test_a_saved_buffer_is_found_once(project, cache):
    type_into(project, "MEMO.md", "## 1 One\nquokka\n")
    project.write(".ofttold/memory.md", "nothing\n")
    type_into(project, ".ofttold/memory.md", "something\n")
    assert ids(project, "quokka") == ["1"]
    project.write("MEMO.md", "## 1 One\nquokka\n")
    assert ids(project, "quokka", mode="literal") == ["1"]


def test_a_huge_file_takes_many_steps_with_no_lock_between_them(project, cache):
    project.write("MEMO.md", sections(60, "quokka"))
    paused = steps(project)
    assert list(islice(paused, 20)) == [(0, 1)] * 20
    with closing(sqlite3.connect(cache, timeout=0)) as other:
        other.execute("BEGIN EXCLUSIVE")
    assert len(ids(project, "quokka", limit=100)) == 60
    assert list(paused) == []


def test_two_processes_that_interleave_in_one_file_end_up_right(project, cache):
    project.write("MEMO.md", sections(30, "quokka"))
    first = steps(project)
    list(islice(first, 10))
    project.write("MEMO.md", "\n" + sections(20, "quokka"))
    other = Project(project.root)
    list(steps(other))
    list(islice(first, 10))
    assert other.call("memo/search", query="quokka")["total"] == 20
    list(first)
    assert other.call("memo/search", query="number 5")["hits"][0]["line"] == 18
    assert project.call("memo/search", query="quokka")["total"] == 20


def test_processes_that_start_together_agree(project):
    for day in range(1, 29):
        project.write(f".ofttold/diary/2026-10-{day:02}.md", sections(20, f"quokka {day}"))
    command = [*COMMAND, "search", "quokka 12", "--json"]
    running = [subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE) for _ in range(3)]
    answers = [json.loads(process.communicate()[0]) for process in running]
    assert answers[0]["total"] == 28 * 20
    assert answers[0] == answers[1] == answers[2]


def scribble(file):
    data = file.read_bytes()
    file.write_bytes(data[:24] + b"\x07" * 4 + data[28:4096] + b"\xff" * (len(data) - 4096))


def garble(statement):
    def damage(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(statement)

    return damage


def make_a_folder(file):
    file.unlink()
    file.mkdir()


def block_the_folder(file):
    shutil.rmtree(file.parent)
    file.parent.write_text("in the way")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        lambda file: shutil.rmtree(file.parent),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"not a database" * 999),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: file.chmod(0o400),
        scribble,
        garble("UPDATE passages SET packed = x'c1'"),
        garble("UPDATE texts SET analysed = 7"),
        garble("UPDATE texts SET text = ''"),
        make_a_folder,
        block_the_folder,
    ],
)
def test_a_damaged_cache_costs_only_time(project, cache, damage, restart):
    if restart:
        search_index.search_index(project.workspace)._saved.database.close()
        project = Project(project.root)
    try:
        damage(cache)
    except PermissionError:
        pytest.skip("this system does not let an open file be deleted")
    assert ids(project, "number 7")[0] == "7"
    project.replace("MEMO.md", "note number 3\n", "quokka\n")
    assert ids(project, "quokka") == ["3"]


def test_a_fault_of_ours_is_not_taken_for_damage_for_ever(project, cache, monkeypatch):
    monkeypatch.setattr(searching, "rank", lambda *_: {}["fault"])
    with pytest.raises(KeyError):
        ids(project, "number 7")


def test_after_the_file_is_deleted_processes_share_a_new_one(project, cache, analysed):
    try:
        cache.unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be deleted")
    project.write("MEMO.md", sections(5, "quokka"))
    assert len(ids(Project(project.root), "quokka")) == 5
    analysed.clear()
    assert len(ids(project, "quokka")) == 5
    assert analysed == []


def test_an_index_long_unused_is_deleted_when_another_is_made(cache, tmp_path):
    os.utime(cache, (0, 0))
    other = Project(tmp_path / "other")
    other.write("MEMO.md", sections(1))
    assert ids(other, "note") == ["1"]
    assert not cache.exists() or os.name == "nt"  # there, an open file stays


def test_a_lock_that_is_never_released_costs_only_time(project, cache, monkeypatch):
    monkeypatch.setattr(search_cache, "_PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(cache)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert ids(project, "number 7")[0] == "7"


def test_a_process_that_keeps_undoing_our_work_cannot_hold_up_a_search(project, cache):
    def undo(done, total):
        with closing(sqlite3.connect(cache)) as other, other:
            other.execute("UPDATE files SET stamp = ?", (f"theirs {next(serials)}",))

    serials = count()
    undo(0, 0)
    answer, _ = call(project.workspace, OPERATIONS["memo/search"], {"query": "number 7"}, progress=undo)
    assert answer.hits[0].id == "7"


def test_an_interrupted_step_is_done_again(project, cache, monkeypatch):
    project.write("MEMO.md", sections(5, "quokka"))
    with monkeypatch.context() as patch:
        patch.setattr(updater.SearchDatabase, "remove", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            ids(project, "quokka")
    assert (len(ids(project, "quokka")), ids(project, "note")) == (5, [])


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_index_equals_a_fresh_one(project, isolated, monkeypatch, seed):
    chance = random.Random(seed)
    paths = ["MEMO.md", *(f".ofttold/diary/2026-11-0{day}.md" for day in range(1, 6))]
    pool = [f"## {chance.choice(WORDS)}\n\n{' '.join(chance.choices(WORDS, k=4))}\n" for _ in range(25)]
    project.write(".ofttold/memory.md", "")
    for _ in range(40):
        path, text = chance.choice(paths), "".join(chance.choices(pool, k=chance.randrange(15)))
        if chance.random() < 0.2:
            (project.root / path).unlink(missing_ok=True)
        else:
            project.write(path, text)
        list(islice(steps(project), chance.randrange(30)))
    queries = [{"query": " ".join(chance.sample(WORDS, 2)), "limit": limit} for limit in (3, 8, 100)]
    kept = [project.call("memo/search", **query) for query in queries]
    monkeypatch.setenv("MEMO_LSP_HOME", str(isolated / "fresh"))
    fresh = Project(project.root)
    assert kept == [fresh.call("memo/search", **query) for query in queries]
    assert kept[-1]["hits"]
