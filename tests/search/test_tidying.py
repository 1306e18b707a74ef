"""A tidied index, and a search that skips the rows of common terms, give the answers that the plain ways give."""

import random
import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from memo_lsp.search.purging import purge
from memo_lsp.search.storage import bm25, search_index, updater, vocabulary
from tests.support import Project

WORDS = [
    *("proxy", "proxyman", "timeout", "backup", "quokka", "cache", "ledger", "ferry", "tide"),
    *("端口", "数据库", "1.4.2", "C++", "max_retries", "maxRetries", "Café", "दिन", "won't", "a\u2028b"),
]
DIARIES = [f".ofttold/diary/2026-11-0{day}.md" for day in range(1, 8)]


def notes(chance, many):
    """The first words are much the commonest."""

    def words(most):
        return " ".join(chance.choices(WORDS, [1 / n**1.5 for n in range(1, 20)], k=chance.randint(1, most)))

    return "".join(f"## {words(2)}\n\n{words(12)} {chance.randrange(40)}\n\n" for _ in range(many))


def fill(project, chance):
    project.write(".ofttold/memory.md", "")
    for path in ["MEMO.md", "notes/proxy.md", *DIARIES]:
        project.write(path, notes(chance, 25))
    project.write(".memo.toml", 'include = ["notes/*.md"]\n')
    return [
        {"query": " ".join(chance.sample(WORDS, chance.randint(1, 4))), "limit": chance.choice([1, 3, 8, 40])}
        | chance.choice([{}, {}, {"where": "diary"}, {"since": "2026-11-04"}])
        for _ in range(60)
    ]


def answers(project, queries):
    return [project.call("memo/search", **query) for query in queries]


def tidying(project):
    project.call("memo/search", query="proxy")
    return search_index.search_index(project.workspace).tidy()


def stored(home, select):
    (file,) = home.rglob("search/*.sqlite")
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(select).fetchall()


def is_copied(home):
    """And if so, the copy must agree with FTS5."""
    copied = stored(home, "SELECT term, doc FROM copied_counts")
    if ("", 0) in copied:
        assert copied[1:] == stored(home, "SELECT term, doc FROM term_counts")
    return ("", 0) in copied


@pytest.fixture(autouse=True)
def smallest_steps(monkeypatch):
    monkeypatch.setattr(search_index, "_TIDY_SECONDS", 0)


def test_tidying_leaves_one_segment_and_changes_no_answer(project, isolated):
    queries = fill(project, random.Random(0))
    list(search_index.search_index(project.workspace).catch_up(step_seconds=0))
    segments = "SELECT count(DISTINCT segid) FROM terms_idx"
    before = answers(project, queries)
    assert stored(isolated, segments) > [(1,)] and not is_copied(isolated)
    list(tidying(project))
    assert stored(isolated, segments) == [(1,)] and is_copied(isolated)
    assert answers(project, queries) == before == answers(Project(project.root), queries)
    assert list(tidying(project)) == []


@pytest.mark.parametrize("seed", range(4))
def test_the_counts_stay_right_whoever_writes_and_whenever(project, isolated, monkeypatch, seed):
    chance = random.Random(seed)
    queries = fill(project, chance)[:15]
    processes, copies = [project, Project(project.root)], 0
    for _ in range(25):
        list(islice(tidying(chance.choice(processes)), chance.choice([3, 30, 1000])))
        if chance.random() < 0.2:
            (project.root / chance.choice(DIARIES)).unlink(missing_ok=True)
        else:
            project.write(chance.choice(DIARIES), notes(chance, chance.randrange(6)))
        chance.choice(processes).call("memo/search", query="tide")
        copies += is_copied(isolated)
    assert copies > 10
    kept = answers(project, queries)
    monkeypatch.setenv("MEMO_LSP_HOME", str(isolated / "fresh"))
    assert kept == answers(Project(project.root), queries)


def test_a_step_that_is_rolled_back_leaves_no_wrong_count(project, isolated, monkeypatch):
    queries = fill(project, random.Random(0))[:10]
    before = answers(project, queries)
    monkeypatch.setattr(search_index, "_TIDY_SECONDS", 60)
    copy_more = vocabulary.Vocabulary.copy_more

    def fail(*arguments):
        copy_more(*arguments)
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(vocabulary.Vocabulary, "copy_more", fail)
    list(tidying(project))
    assert not is_copied(isolated)
    assert answers(project, queries) == before


def test_after_a_large_change_the_index_is_tidied_again(project, isolated, monkeypatch):
    fill(project, chance := random.Random(0))
    list(tidying(project))
    monkeypatch.setattr(updater, "_FILES_OF_A_BUILD", 5)
    for path in DIARIES:
        project.write(path, notes(chance, 3))
    steps = tidying(project)
    assert not is_copied(isolated)
    list(steps)
    assert is_copied(isolated)


def test_a_purge_leaves_no_word_in_the_counts(project, isolated):
    project.write("MEMO.md", "## 1 One\n\nThe quokka is secret.\n\n## 2 Two\n\nA wombat.\n")
    list(tidying(project))
    project.replace("MEMO.md", "The quokka is secret.", "")
    purge(project.workspace)
    assert not any(b"quokka" in file.read_bytes() for file in isolated.rglob("search/*"))
    assert project.call("memo/search", query="wombat")["total"] == 1


@pytest.mark.parametrize("seed", range(4))
def test_setting_common_terms_apart_changes_no_answer(project, monkeypatch, seed):
    queries = fill(project, random.Random(seed))
    plain = answers(project, queries)
    monkeypatch.setattr(bm25, "_COMMON", 1)
    assert answers(project, queries) == plain


def test_rows_with_only_a_common_term_are_scored_only_if_they_could_lead():
    matches = bm25.matches_of({"rare": 20, "common": 4_000}, 10_000)
    assert [match.query for match in matches] == ['("rare") AND ("common")', '"rare"', '"common"']

    def scores(of_the_rare):
        rows = {'"rare"': [(1, -of_the_rare), (2, -of_the_rare)], '"common"': [(3, -0.8)]}
        return bm25.leading(lambda query, *_: (row for row in rows.get(query, [])), matches, 2, 10)

    assert 0.8 < matches[-1].ceiling < 1
    assert scores(of_the_rare=6) == {1: 6, 2: 6}
    assert scores(of_the_rare=0.7) == {3: 0.8, 1: 0.7, 2: 0.7}


def test_the_total_is_that_of_the_passages_with_any_word(project):
    texts = ["ferry", "ferry tide", "tide crane", "crane", "ferry tide crane", "quokka"]
    project.write("MEMO.md", "".join(f"## {n}\n\n{text}\n\n" for n, text in enumerate(texts, 1)))
    totals = {"ferry": 3, "ferry tide": 4, "ferry quokka": 4, "ferry wombat": 3, "ferry tide crane": 5}
    for _ in ("before tidying", "after"):
        assert {
            query: project.call("memo/search", query=query, limit=1)["total"] for query in totals
        } == totals
        list(tidying(project))
