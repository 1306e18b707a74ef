from datetime import date

import pytest

from memo_lsp.index.store.entry import REASON, id_order
from tests.store_support import parsed
from tests.support import entry

FRONT = entry("a").partition("## ")[0]


@pytest.mark.parametrize(
    ("source", "digest"),  # from printf 'id\\0type\\0key\\0scope\\0line' | sha1sum
    [
        (entry("seat-hold", "A seat is held for ten minutes"), "732279330d74"),
        (
            entry(
                "端口", "开发库监听 5544 端口 🚢", type="decision", key="null", scope=r"workspace:D:\harbor"
            ),
            "908826ad1473",
        ),
        (FRONT, "7019c8bce839"),
    ],
)
def test_hash_vectors(source, digest):
    assert parsed(source).hash == digest


def test_the_hash_ignores_what_an_agent_is_not_told():
    other = entry("a", topic="Other", tags="[x]", date="2020-01-01", status="expired") + "More.\n"
    assert parsed(other).hash == parsed(entry("a")).hash


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace(": ", "："),
        lambda text: text.replace("## ", "##"),
        lambda text: text.replace("结论", "Conclusion").replace("理由", "Reason"),
        lambda text: text.replace("type: fact", "Type: Fact").replace("active", "'Active'"),
        lambda text: text.replace("2026-10-01", "2026/10/1"),
        lambda text: text.replace("2026-10-01", "2026-10-01T09:30:00+08:00"),
        lambda text: "\n# A title\n\n" + text.rstrip(),
    ],
)
def test_any_ordinary_way_of_saving_reads_the_same(saved):
    found = parsed(saved(entry("a", tags="[x, y]")))
    assert (found.hash, found.standing) == (parsed(entry("a")).hash, True)
    assert (found.tags, found.date) == (["x", "y"], date(2026, 10, 1))
    reason = found.section(REASON)
    assert found.document.source(reason.line + 1, reason.end).strip() == "Because."


@pytest.mark.parametrize(
    "body",
    [
        "So it is",
        "## 结论\n\n\u3000So it is\ufeff\nand more",
        "<!-- a note\non two lines -->\n## 结论\nSo it is",
        "## 结论\nSo it is <!-- memo-ignore no-key -->",
        "```\ncode\n```\nSo it is",
    ],
)
def test_the_conclusion_is_the_first_line_of_prose(body):
    assert parsed(FRONT + body).conclusion == "So it is"


def test_a_scalar_is_one_tag_and_a_list_is_one_successor():
    found = parsed(entry("a", tags="a,b", superseded_by="[x, y]", supersedes="null"))
    assert (found.tags, found.superseded_by, found.supersedes) == (["a,b"], "x", [])


@pytest.mark.parametrize(
    ("fields", "category"),
    [
        ({"status": "superseded"}, "已蒸馏"),
        ({"status": "expired"}, "已废弃"),
        ({"category": "已过期"}, "已废弃"),
        ({"category": "parked"}, "parked"),
        ({}, "其它退场"),
    ],
)
def test_category(fields, category):
    assert parsed(entry("a", **fields)).category == category


def test_id_order():
    ordered = ["_x", "-x", ".x", "1", "a", "A", "a10", "a2", "B", "c", "端口"]
    assert sorted(set(ordered), key=id_order) == ordered
