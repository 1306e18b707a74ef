import pytest

from tests.store_support import fields, stock
from tests.support import Project, entry

CONFIG = "memory/memory.config.json"


@pytest.mark.parametrize("budget", [900, 900.5, "900"])
def test_the_stores_own_budget_is_not_hidden_by_a_default(project, budget):
    assert stock(project, injectBudget=budget).call("memo/inject")["budget"] == 900


@pytest.mark.parametrize("budget", [0, -1, True, "3k", [900]])
def test_an_unusable_budget_is_named_and_the_default_applies(project, budget):
    assert stock(project, injectBudget=budget).call("memo/inject")["budget"] == 3072
    assert project.findings() == [(CONFIG, 4, "bad-config")]


def test_a_config_with_a_bom_is_read(project):
    project.write(CONFIG, '\ufeff{"injectBudget": 900,\r\n"scope": "global"}')
    project.call("memo/write", type="fact", conclusion="So", id="a")
    assert fields(project, "inbox/a", "scope") == ["global"]


@pytest.mark.parametrize(
    ("typo", "cause"),
    [
        ('{"injectBudget": 900,}', "comma"),
        (r'{"scope": "D:\work"}', "backslash"),
        ('{"injectBudget": 900} // more', "comment"),
        ("```json\n{}\n```", "fence"),
        ("{“scope”: 1}", "plain"),
        ("[]", "object"),
        ("", "empty"),
    ],
)
def test_a_typo_in_the_config_is_named_and_stops_only_new_entries(project, typo, cause):
    stock(project, {"facts/a": entry("a")}).write(CONFIG, typo)
    assert project.findings() == [(CONFIG, 1, "bad-config")]
    assert "Something is so" in project.call("memo/inject")["text"]
    refusal = project.refused("memo/write", type="fact", conclusion="So")
    assert (refusal.reason, cause in refusal.message) == ("bad-config", True)


def conflicts(project, store, one, other):
    store.write("memory/facts/a.md", entry("a", "One", key="k", scope=one))
    store.write("memory/decisions/b.md", entry("b", "Other", key="k", scope=other, type="decision"))
    return bool(project.findings("key-conflict"))


def test_in_a_projects_store_every_workspace_is_one_scope(project):
    assert conflicts(project, project, r"workspace:D:\harbor", "workspace:/srv/harbor")
    assert not conflicts(project, project, "global", "workspace:/srv/harbor")


def test_in_a_shared_store_only_spellings_of_one_path_are(project, tmp_path, monkeypatch):
    shared = Project(tmp_path / "shared")
    monkeypatch.setenv("DSH_MEMORY_ROOT", str(shared.root / "memory"))
    assert conflicts(project, shared, r"workspace:D:\Harbor", "workspace:d:/harbor/")
    assert not conflicts(project, shared, "workspace:/srv/harbor", "workspace:/srv/ferry")


def test_only_markdown_directly_in_the_four_folders_is_an_entry(project):
    stock(
        project, {"facts/a": entry("a"), "facts/old/b": entry("b"), "facts/._a": "x", "drafts/c": entry("c")}
    )
    project.write("memory/facts/d.txt", entry("d"))
    assert [row["id"] for row in project.call("memo/inject")["entries"]] == ["a"]
    assert project.findings() == []
