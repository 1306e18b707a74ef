import pytest

from memo_lsp import __version__
from memo_lsp.cli.mem.invocation import parse
from tests.store_support import names, stock
from tests.support import Project, entry


def ids(mem, *arguments):
    return [row["id"] for row in mem.json("list", *arguments)]


def test_any_flag_takes_the_next_word_unless_that_is_a_flag():
    words = ["new", "--json", "eaten", "-x", "--key", "--reason", "-1", "--to", "a", "--to", "b", "--last"]
    flags = {"json": ["eaten"], "key": [""], "reason": ["-1"], "to": ["a", "b"], "last": [""]}
    assert parse(words) == (["new", "-x"], flags)


def test_the_root_is_the_flag_then_the_variable_then_memory_here(mem, project, tmp_path, monkeypatch):
    for name in ("flag", "variable"):
        Project(tmp_path / name).write(f"facts/{name}.md", entry(name))
    stock(project, {"facts/here": entry("here")})
    assert ids(mem) == ["here"]
    monkeypatch.setenv("DSH_MEMORY_ROOT", str(tmp_path / "variable"))
    assert ids(mem) == ["variable"]
    assert ids(mem, "--root", "../flag") == ["flag"]
    monkeypatch.chdir(project.root / "memory")
    assert ids(mem) == ["variable"]
    assert ids(mem, "--root", ".") == ["here"]


def test_parents_are_not_searched(mem, harbor, monkeypatch):
    monkeypatch.chdir(harbor.write("src/main.py", "").parent)
    assert ids(mem) == []


@pytest.mark.parametrize("command", ["list", "topics", "due", "inject", "validate", "recall x"])
def test_an_absent_store_reads_as_empty_and_is_not_made(mem, project, command):
    assert mem(*command.split()).stdout
    assert not (project.root / "memory").exists()


def test_a_refused_first_entry_makes_no_store(mem, project):
    mem("new", "--type", "note", "So", exits=1)
    assert not (project.root / "memory").exists()


@pytest.mark.parametrize(
    "line",
    [
        "promtoe x",
        "show",
        "show --json seat-hold",
        "show absent",
        "rename seat-hold",
        "set seat-hold",
        "new --type fact",
        "promote fares-in-cents --supersedes",
        "archive seat-hold --superseded-by",
        "journal remove x",
        "journal add",
        "recall",
        "list --root",
        "list --root MEMO.md",
    ],
)
def test_any_misuse_exits_1_and_changes_nothing(mem, harbor, line):
    before = harbor.files()
    result = mem(*line.split(), exits=1)
    assert (result.stdout, result.stderr[:6]) == ("", "error:")
    assert harbor.files() == before


def test_an_unknown_flag_is_ignored_but_not_in_silence(mem, harbor):
    result = mem("list", "--colour", "never", "--where=inbox", "--json")
    assert result.stdout == mem("list", "--json").stdout
    assert "--colour" in result.stderr
    assert "--name value" in result.stderr


def test_help_and_version(mem, harbor):
    assert mem("version").stdout == mem("--version").stdout == f"{__version__}\n"
    assert "mem topic-rename <old> <new>" in mem().stdout == mem("help").stdout == mem("--help").stdout
    assert mem("rm", "fares-in-cents", "--help").stdout.startswith("mem rm <id>")
    assert "inbox/fares-in-cents" in names(harbor)


def test_as_a_process(harbor):
    assert harbor.run("mem", "promote", "seat-hold-v2").returncode == 1
    assert "监听 5544 端口" in harbor.run("mem", "show", "db-port-v2").stdout
