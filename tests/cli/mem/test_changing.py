import json

from tests.store_support import fields, names


def test_init_takes_its_scope_from_the_flag_or_the_variable(mem, project, monkeypatch):
    def scope(folder, *flags):
        mem("init", "--root", folder, *flags)
        return json.loads(project.read(f"{folder}/memory.config.json"))["scope"]

    assert scope("memory") == scope("memory", "--scope", "global") == f"workspace:{project.root}"
    assert scope("a/b", "--scope", "global") == "global"
    monkeypatch.setenv("DSH_MEMORY_WORKSPACE", "app")
    assert scope("c") == f"workspace:{project.root / 'app'}"


def test_new_needs_no_init_and_takes_plain_words(mem, project):
    made = mem.json("new", "Gates", "open", "--type", "fact")
    path = project.root / "memory/inbox/2026-11-08-gates-open.md"
    assert made == {"id": "2026-11-08-gates-open", "file": str(path), "status": "inbox"}
    assert fields(project, f"inbox/{made['id']}", "scope", "source") == [f"workspace:{project.root}", None]


def test_new_and_set_take_every_flag(mem, harbor):
    shown = ("key", "tags", "scope", "topic", "verify_when")
    flags = ["--key", "k", "--tags", "x, y", "--scope", "global", "--topic", "T", "--verify-when", "两周后"]
    mem(
        "new",
        "--type",
        "decision",
        "--conclusion",
        "C",
        "--reason",
        "R",
        "--id",
        "a",
        "--source",
        "S",
        *flags,
    )
    assert fields(harbor, "inbox/a", *shown, "source") == ["k", ["x", "y"], "global", "T", "两周后", "S"]
    mem("set", "a", "--key", "", "--tags", "", "--topic", "", "--verify-when", "--scope", "team")
    assert fields(harbor, "inbox/a", *shown) == [None, [], "team", None, None]
    mem("set", "a", "--conclusion", "C2", "--reason", "R2", "--status", "active")
    assert mem.json("show", "a")["body"] == "## 结论\nC2\n\n## 理由\nR2"


def test_a_script_through_the_life_cycle(mem, harbor):
    script = """\
        promote seat-hold-v2 --supersedes seat-hold --supersedes release-window
        restore release-window
        promote release-window
        supersede fares-in-cents release-window --category merged
        archive db-port-v2 --superseded-by release-window --category moved
        set db-port --category early
        demote seat-hold-v2
        rename seat-hold-v2 hold
        rm hold
        topic-rename Booking Tickets
        journal add All done
        index
        validate"""
    for line in script.splitlines():
        mem(*line.split())
    categories = {name: fields(harbor, name).get("category") for name in names(harbor)}
    assert categories == {
        "archive/db-port": "early",
        "archive/db-port-v2": "moved",
        "archive/fares-in-cents": "merged",
        "archive/seat-hold": "已蒸馏",
        "decisions/release-window": "已蒸馏",
    }
    assert fields(harbor, "decisions/release-window", "supersedes") == [["fares-in-cents", "db-port-v2"]]
    assert fields(harbor, "archive/seat-hold", "topic") == ["Tickets"]
    assert harbor.read("memory/journal.md").endswith("- 2026-11-08 20:00 All done\n")
