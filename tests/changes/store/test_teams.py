"""A store that `init` made, shared through real git."""

import subprocess

import pytest

from tests.store_support import names
from tests.support import Project, need_program


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    command = [need_program("git"), *identity, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout


def commit(project):
    git(project.root, "add", "--all")
    git(project.root, "commit", "--message", "Remember")


@pytest.fixture
def clones(project, tmp_path):
    git(project.root, "init")
    project.call("memo.init", layout="store")
    for id, key in [("gate", "gate"), ("fare", "fare"), ("port-a", "port"), ("port-b", "port")]:
        project.call("memo/write", type="fact", id=id, key=key, conclusion=f"About {id}")
    commit(project)
    for name in ("ours", "theirs"):
        git(tmp_path, "clone", project.root, name)
    return Project(tmp_path / "ours"), Project(tmp_path / "theirs")


def promote_and_merge(clones, *ids):
    for clone, id in zip(clones, ids, strict=True):
        clone.call("memo.promote", id=id)
        commit(clone)
    git(clones[0].root, "pull", "--no-rebase", "--no-edit", clones[1].root)
    return clones[0]


def test_a_new_store_passes_a_strict_check_and_init_is_safe_to_repeat(project):
    project.call("memo.init", layout="store")
    checked = project.run("check", "--strict")
    assert (checked.returncode, checked.stdout) == (0, "No findings.\n")
    project.write("memory/README.md", "Ours")
    assert project.call("memo.init", layout="store")["created"] == []
    assert project.read("memory/README.md") == "Ours"


def test_two_clones_that_each_promote_merge_cleanly(clones):
    merged = promote_and_merge(clones, "gate", "fare")
    assert names(merged) == ["facts/fare", "facts/gate", "inbox/port-a", "inbox/port-b"]
    notes = [line[19:] for line in merged.read("memory/journal.md").splitlines()]
    assert notes[-3:] == ["proposed port-b", "promoted gate", "promoted fare"]
    assert git(merged.root, "status", "--porcelain") == ""
    assert merged.run("check", "--strict").returncode == 0


def test_rivals_promoted_in_two_clones_are_found_after_the_merge(clones):
    merged = promote_and_merge(clones, "port-a", "port-b")
    assert len(merged.findings("key-conflict")) == 2
    merged.call("memo.supersede", old="port-a", new="port-b")
    assert merged.findings("key-conflict") == []
