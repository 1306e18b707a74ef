import pytest

from tests.credentials import github_token
from tests.topics import marked, topic, write_topics

IGNORE = "<!-- memo-ignore broken-link -->"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"See [[one]] {IGNORE}\nSee [[two]]", ["two"]),
        (f"See [[one]]\nSee [[two]] {IGNORE}", ["one"]),
        (f"See [[one]]\n{IGNORE}\n\nSee [[two]]\nSee [[three]]", ["one", "three"]),
        (f"{IGNORE}\nSee [[one]]\nSee [[two]]", ["two"]),
        (f"{IGNORE}\n\nSee [[one]]\nSee [[two]]", []),
        (f"\ufeff{IGNORE}\r\n# Title\r\nSee [[one]]", []),
        (f"See [[one]]\nSee [[two]]\n\n{IGNORE}\n", []),
        ("See [[one]] <!--MEMO-IGNORE：secret，Broken-Link-->", []),
        ("See [[one]] <!-- memo-ignore secret -->", ["one"]),
        ("See [[one]] <!-- memo-ignore -->", ["one"]),
        (f"See [[one]] `{IGNORE}`", ["one"]),
        (f"See [[one]]\n```\n{IGNORE}\n```", ["one"]),
    ],
)
def test_what_a_comment_covers(project, text, left):
    write_topics(project, a=text)
    assert marked(project, "broken-link") == left


def test_a_comment_covers_the_fence_below_it_and_no_more(project):
    token = github_token()
    write_topics(project, a=f"Text.\n<!-- memo-ignore secret -->\n```\na\n{token}\n```\n{token}\n")
    assert project.findings() == [("memory/a.md", 7, "secret")]


def test_any_comment_covers_front_matter_and_the_file_as_such(project):
    write_topics(project)
    project.write("memory/a.md", topic("a", "b: c"))
    assert len(project.findings()) == 2
    project.write(
        "memory/a.md", topic("a", "b: c", "Text. <!-- memo-ignore orphan-topic bad-front-matter -->")
    )
    assert project.findings() == []


def test_settings_ignore_a_code_or_change_its_severity(project):
    write_topics(project, a=f"[[gone]] {github_token()}")
    project.write(".memo.toml", '[checks]\nignore = ["secret"]\nseverity = { broken-link = "hint" }\n')
    rows = project.call("memo/check")["findings"]
    assert [(row["code"], row["severity"]) for row in rows] == [("broken-link", "hint")]


@pytest.mark.parametrize(
    ("comment", "settings"), [("<!-- memo-ignore secret -->", ""), ("", '[checks]\nignore = ["secret"]\n')]
)
def test_a_silenced_secret_stays_masked(project, comment, settings):
    write_topics(project, a=f"Deploy with {github_token()} {comment}")
    project.write(".memo.toml", settings)
    assert project.findings() == []
    assert f"Deploy with {'•' * 40}" in project.call("memo/section", section="a")["body"]
