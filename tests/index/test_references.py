import pytest

from memo_lsp.index.links import links_in
from memo_lsp.index.references import numbered_headings, section_references
from tests.support import entry, follow
from tests.topics import topic, write_topics

TESTING = "memory/feedback_Real_DB.md"


@pytest.mark.parametrize(
    ("link", "place"),
    [
        ("[a](feedback_Real_DB.md)", (TESTING, 0)),
        ("[a](./feedback_real_db.md#why-not-mocks)", (TESTING, 5)),
        ("[a](feedback_Real_DB.md#%E5%8E%9F%E5%9B%A0)", (TESTING, 6)),
        ("[a](feedback_Real_DB.md#old-name)", (TESTING, 7)),
        ("[a](feedback_Real_DB.md#L3)", (TESTING, 2)),
        ("[a](#here)", ("memory/source.md", 0)),
        ("[[feedback-real-db]]", (TESTING, 0)),
        ("[[Real DB|an alias]]", (TESTING, 0)),
        ("[[use a database#Why not mocks?]]", (TESTING, 5)),
        ("[[memory/feedback_Real_DB.md]]", (TESTING, 0)),
        ("[[port-id]]", ("memory/facts/other-stem.md", 0)),
        ("[[port.key]]", ("memory/facts/other-stem.md", 0)),
        ("[a](feedback_Real_DB.md#nowhere)", None),
        ("[a](elsewhere/feedback_Real_DB.md)", None),
        ("[[real]]", None),
    ],
)
def test_where_a_link_leads(project, link, place):
    body = '## Why not mocks?\n## 原因\n<a id="old-name"></a>\n'
    write_topics(project, source=f"# Here\n{link}\n", feedback_Real_DB=topic("Use a database", body=body))
    project.write("memory/facts/other-stem.md", entry("port-id", key="port.key"))
    memory = project.workspace.memory
    source = memory.document("memory/source.md")
    assert follow(memory, source, links_in(source)[0]) == place


def test_section_mentions_have_spans_and_know_when_they_mean_another_text(project):
    lines = [
        "## 1. A",
        "### 1.2.3 B",
        "见§１．２，and § 3.",
        "`§4` <!-- §5 -->",
        "RFC 9110 §15, §16",
        "§2 of the lease",
    ]
    project.write("MEMO.md", "\n".join(lines))
    document = project.workspace.memory.document("MEMO.md")
    assert [
        (lines[span.line][span.start : span.end], number, elsewhere)
        for span, number, elsewhere in section_references(document)
    ] == [
        ("§１．２", "1.2", False),
        ("§ 3", "3", False),
        ("§15", "15", True),
        ("§16", "16", True),
        ("§2", "2", True),
    ]
    assert numbered_headings(document) == {"1": 0, "1.2.3": 1}
