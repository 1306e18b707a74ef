import pytest

from tests.store_support import names, stock
from tests.support import entry


def counts(result):
    return result.stdout.splitlines()[-1]


def test_a_healthy_store_passes_whatever_else_is_wrong_in_the_workspace(mem, harbor):
    harbor.write("MEMO.md", "端口".encode("gbk"))
    assert mem("validate").stdout == "6 entries, 0 problems, 0 warnings.\n"


def test_some_findings_count_once_for_the_store_and_others_once_a_file(mem, project):
    faults = {"key": None, "topic": None, "owner": "ops", "verify_when": "now", "source": None}
    stock(project, {f"facts/{id}": entry(id, f"About {id}", **faults) for id in "abc"})
    assert counts(mem("validate")) == "3 entries, 0 problems, 7 warnings."


def test_a_clash_counts_once_for_its_key(mem, project):
    said = {"a": "port One", "b": "port One", "c": "port Two", "d": "gate One", "e": "gate Two"}
    said |= {"f": "fare One", "g": "fare One"}
    stock(project, {f"facts/{id}": entry(id, text, key=text.split()[0]) for id, text in said.items()})
    assert counts(mem("validate", exits=1)) == "7 entries, 2 problems, 1 warning."


def test_over_budget_is_one_problem_and_an_unreadable_file_is_an_entry(mem, project):
    stock(project, {f"facts/{id}": entry(id, id * 200) for id in "abc"}, injectBudget=400)
    project.write("memory/inbox/folder.md/keep.txt", "")
    assert counts(mem("validate", exits=1)) == "4 entries, 2 problems, 0 warnings."


def test_a_finding_that_upstream_lacks_is_named_but_fails_no_script(mem, project):
    stock(project, {"facts/a": entry("a", verify_when="2026-02-30")})
    result = mem("validate")
    assert "`memo-lsp check`: bad-date" in result.stdout
    assert counts(result) == "1 entry, 0 problems, 0 warnings."


def test_fix_archives_and_indexes_and_mends_nothing_else(mem, project):
    project.write("memory/facts/a.md", entry("a", status="superseded", superseded_by="b"))
    project.write("memory/facts/b.md", entry("b", "Later", supersedes="[a]", date="2026/10/1"))
    assert counts(mem("validate", exits=1)) == "2 entries, 1 problem, 4 warnings."
    assert counts(mem("validate", "--fix", exits=1)) == "2 entries, 1 problem, 1 warning."
    assert names(project) == ["archive/a", "facts/b"]


@pytest.mark.parametrize("line", ["validate", "validate --fix", "inject --json", "new --type fact So"])
def test_a_malformed_config_is_one_error(mem, harbor, line):
    harbor.replace("memory/memory.config.json", '"\n}', '",\n}')
    before = harbor.files()
    result = mem(*line.split(), exits=1)
    assert result.stdout == ""
    assert result.stderr.startswith("error: memory/memory.config.json: This is not valid JSON")
    assert harbor.files() == before
