import os

import pytest

from tests.store_support import stock
from tests.support import entry

BY_HAND = """\
---
# Checked by hand
status:   {status}   # see the log
owner: 007
ID: "a"
date: 2026/10/1
tags:
    - x  # the first
    - y
type: fact
draft: true
superseded_by: {successor}
---



## 结论
So it is\t
"""
WAYS_OF_SAVING = {
    "plain": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": lambda text: text.removesuffix("\n"),
    "one odd line ending": lambda text: text.replace("007\n", "007\r\n"),
}


@pytest.mark.parametrize("saved", WAYS_OF_SAVING.values(), ids=WAYS_OF_SAVING)
def test_an_edit_touches_no_other_byte(project, saved):
    before = BY_HAND.format(status="active", successor="~")
    after = BY_HAND.format(status="superseded", successor="b")
    stock(project, {"facts/a": saved(before), "facts/b": entry("b")}).call("memo.supersede", old="a", new="b")
    assert project.read("memory/archive/a.md") == saved(after.replace("fact\n", "fact\ncategory: 已蒸馏\n"))


@pytest.mark.parametrize(
    ("tags", "lines"),
    [
        (["x", "y", "z"], "tags:\n  - x # one\n  # between\n  - y # two\n  - z\n"),
        (["w", "y"], "tags:\n  - w\n  # between\n  - y # two\n"),
        (["x"], "tags:\n  - x # one\n  # between\n"),
        ([], "tags: []\n  # between\n"),
    ],
)
def test_a_block_list_stays_one_and_keeps_its_comments(project, tags, lines):
    template = entry("a").replace("tags: []\n", "{}")
    stock(project, {"facts/a": template.format("tags:\n  - x # one\n  # between\n  - y # two\n")})
    project.call("memo.set", id="a", tags=tags)
    assert project.read("memory/facts/a.md") == template.format(lines)


def test_a_missing_field_goes_where_upstream_writes_it(project):
    stock(project, {"facts/a": entry("a", topic=None)}).call("memo.set", id="a", topic="Tests")
    assert project.read("memory/facts/a.md") == entry("a")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_permissions_survive_an_edit_and_a_move(project):
    (stock(project, {"facts/a": entry("a")}).root / "memory/facts/a.md").chmod(0o640)
    project.call("memo.set", id="a", topic="Other")
    project.call("memo.archive", id="a")
    assert (project.root / "memory/archive/a.md").stat().st_mode & 0o777 == 0o640


def test_a_secret_that_answers_mask_is_not_masked_on_disk(project):
    token = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4"
    stock(project, {"facts/a": entry("a", f"Use {token}")}).call("memo.set", id="a", topic="Other")
    assert token in project.read("memory/facts/a.md")
    assert token not in project.read("memory/index.md")
