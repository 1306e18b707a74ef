import json

import pytest

from tests.store_support import fields, stock
from tests.support import entry


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ("", "fares-in-cents seat-hold-v2 db-port-v2 release-window seat-hold"),
        ("--all --tag postgres", "db-port-v2 db-port"),
        ("--where archive", "db-port"),
        ("--all --status superseded", "db-port"),
        ("--type decision --topic Booking", "fares-in-cents"),
        ("--scope global", ""),
        ("--untopic", ""),
    ],
)
def test_list(mem, harbor, flags, ids):
    assert [row["id"] for row in mem.json("list", *flags.split())] == ids.split()
    assert [line.split()[2] for line in mem("list", *flags.split()).stdout.splitlines()[:-1]] == ids.split()


def test_list_and_show_give_the_fields_under_their_own_names(mem, project):
    stock(project, {"facts/a": entry("a", topic="null", owner="ops")})
    expected = fields(project, "facts/a") | {"where": "facts"}
    assert mem.json("list", "--untopic") == [expected]
    body = "## 结论\nSomething is so\n\n## 理由\nBecause."
    assert mem.json("show", "a") == expected | {"file": str(project.root / "memory/facts/a.md"), "body": body}


def test_topics(mem, project):
    stock(project, {"facts/a": entry("a"), "inbox/b": entry("b"), "inbox/c": entry("c", topic=None)})
    topic = {"topic": "Tests", "count": 2, "where": {"inbox": 1, "facts": 1}}
    assert mem.json("topics") == {"total": 1, "topics": [topic], "untopic": 1}


def test_due(mem, project):
    stock(project, {"facts/a": entry("a", verify_when="in 6 weeks")})
    assert mem.json("due") == {"today": "2026-11-08", "within": 0, "total": 0, "due": []}
    row = {"id": "a", "line": "Something is so", "verifyWhen": "in 6 weeks", "due": "2026-11-12"}
    assert mem.json("due", "--within", 4)["due"] == [row | {"overdueDays": -4, "unparsed": False}]


def test_recall_finds_only_what_is_in_the_store(mem, harbor):
    harbor.write("memory/README.md", "# Port\n\nThe port, the port.\n")
    found = mem.json("recall", "port", "ignored")
    matches = {match["id"]: match for match in found.pop("matches")}
    assert next(iter(matches)) == "db-port-v2"
    assert set(matches) == {"db-port-v2", "db-port", "journal:4"}
    assert found == {
        "query": "port",
        "where": "all",
        "topic": None,
        "total": 3,
        "truncated": False,
        "lineDropped": 0,
    }
    of_a_line = {"id", "where", "file", "line", "snippet", "matched", "score"}
    assert set(matches["journal:4"]) == of_a_line
    assert set(matches["db-port"]) == of_a_line | {"type", "status", "key", "topic", "tags", "date"}
    assert matches["db-port-v2"]["line"] == "开发库 PostgreSQL 监听 5544 端口"


@pytest.mark.parametrize(
    ("flags", "ids", "truncated"),
    [
        ("--limit 1", ["db-port-v2"], True),
        ("--where archive", ["db-port"], False),
        ("--topic Booking", [], False),
        ("--where handbook", [], False),
    ],
)
def test_recall_filters(mem, harbor, flags, ids, truncated):
    found = mem.json("recall", "port", *flags.split())
    assert ([match["id"] for match in found["matches"]], found["truncated"]) == (ids, truncated)


def test_journal_lines_do_not_crowd_out_entries(mem, project):
    stock(project, {"facts/a": entry("a", "The gate sticks"), "journal": "- gate, gate again\n" * 30})
    found = mem.json("recall", "gate", "--limit", 10**9)
    assert found["matches"][0]["id"] == "a"
    assert (found["total"] + found["lineDropped"], found["truncated"]) == (31, True)


def test_inject_tells_the_store_alone(mem, harbor):
    told = mem.json("inject")
    assert (told["version"], told["budget"], told["overBudget"]) == (1, 3072, False)
    assert told["bytes"] == len(told["text"].encode())
    assert [row["id"] for row in told["entries"]] == ["db-port-v2", "release-window", "seat-hold"]
    assert all(row["line"] in told["text"] for row in told["entries"])
    assert "MEMO.md" in harbor.call("memo/inject")["text"]
    assert "MEMO.md" not in told["text"]
    assert mem("inject").stdout.startswith(told["text"] + "\n")
    pretty = mem("inject", "--json", "--pretty").stdout
    assert pretty.startswith('{\n  "version"')
    assert json.loads(pretty) == told


def test_over_budget_exits_1_only_as_text(mem, harbor):
    told = mem.json("inject", "--budget", 300)
    assert told["overBudget"]
    assert told["bytes"] <= 300
    assert "Over budget" in mem("inject", "--budget", 300, exits=1).stdout
    assert [mem.json("inject", "--budget", given)["budget"] for given in (0, -5, "x", 1)] == [3072] * 3 + [
        256
    ]
