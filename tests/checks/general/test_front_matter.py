import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.credentials import github_token
from tests.topics import found, marked, take, topic, write_daily, write_topics

CODE = "bad-front-matter"


def fields(project):
    return yaml.safe_load(project.read("memory/a.md").split("---")[1])


@pytest.mark.parametrize(
    "value",
    [
        "Rule: never on Friday",
        '"Ship" it: C:\\new',
        "`make` first",
        "*always* ask",
        "[WIP] a plan",
        "!urgent",
        "a:",
    ],
)
def test_a_value_that_yaml_rejects_is_marked_and_quoted(project, value):
    write_topics(project, a=topic("a", value))
    assert marked(project, CODE) == [value]
    project.call("memo.fix")
    assert fields(project) == {"name": "a", "description": value}
    assert marked(project, CODE) == []


def test_every_bad_field_is_mended_and_no_other_byte_changes(project):
    source = (
        "\ufeff---\r\nname：甲\r\ndescription: one\r\n  two: three\r\nmetadata:\r\n  note: a: b\r\n---\r\n"
    )
    write_topics(project, a=source)
    for _ in range(3):
        take(project, found(project, CODE)[0].fixes[0])
    assert project.read("memory/a.md") == (
        '\ufeff---\r\nname: 甲\r\ndescription: "one\r\n  two: three"\r\n'
        'metadata:\r\n  note: "a: b"\r\n---\r\n'
    )


def test_quoting_keeps_a_secret_and_does_not_show_it(project):
    write_topics(project, a=topic("a", f"token: {github_token()}"))
    (finding,) = found(project, CODE)
    assert github_token() not in repr(finding)
    take(project, finding.fixes[0])
    assert fields(project)["description"] == f"token: {github_token()}"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (topic("a", more="tags: [a, b\n"), 4),
        (topic("a", more="  type: user\n"), 3),
        (topic("a", more="name: b\n"), 4),
        (topic("a", more="just words\n"), 4),
        (topic("a", body=topic("b")), 6),
        ("---\nname: a\ndescription: b\n\nText.\n", 1),
    ],
)
def test_what_takes_judgement_is_reported_and_left(project, source, line):
    write_topics(project, a=source)
    project.call("memo.fix")
    assert project.findings(CODE) == [("memory/a.md", line, CODE)]
    assert project.read("memory/a.md") == source


def test_two_blocks_with_different_fields_can_be_merged(project):
    write_topics(project, a=topic("a", "b", body="---\ntype: user\n---\nText.\n"))
    take(project, found(project, CODE)[0].fixes[0])
    assert project.read("memory/a.md") == "---\nname: a\ndescription: b\ntype: user\n---\nText.\n"


@pytest.mark.parametrize(
    "source",
    [
        "No front matter: none at all.\n",
        topic("a", '"Rule: quoted"', more="metadata:\n  type: user\n  modified: 2026-13-45\n"),
        topic("a", "|\n  Rule: in: a block"),
        topic("a", "At 12:30, see https://harbor.test 规则：不要"),
        topic("a", more="one: &x [1]\ntwo: *x\n# a comment\n"),
        topic("a", body="---\nNote: between two rules: fine\n---\n"),
        "---\n\nA rule on top.\n\n---\n",
        topic("a", more="deep: " + "[" * 500 + "]" * 500 + "\n"),
    ],
    ids=range(8),
)
def test_what_only_looks_like_bad_front_matter(project, source):
    write_topics(project, a=source)
    assert marked(project, CODE) == []


def test_a_day_that_opens_with_a_rule_and_a_stores_entries_are_not_yaml(harbor):
    write_daily(harbor, day="---\nMood: calm: mostly\n---\n")
    harbor.replace("memory/facts/seat-hold.md", "source: ", "source: chat: ")
    assert marked(harbor, CODE) == []


@given(st.text("ab :#'\"\\[]{}*&!%@`,记", min_size=1, max_size=12).map(str.strip).filter(bool))
def test_quoting_always_gives_valid_yaml_with_the_same_text(project, value):
    write_topics(project, a=topic("a", value))
    for finding in found(project, CODE):
        take(project, finding.fixes[0])
        assert fields(project)["description"] == value
    assert marked(project, CODE) == []
