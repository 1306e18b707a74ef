import pytest

from tests.support import entry

DIARY = ".ofttold/diary/journal/2026-11-07.md"


def handbook(chapters, cards, title="A fairly long title for a section"):
    return "".join(
        f"## {c}. {title}\n\n" + "".join(f"### {c}.{n} {title}\n\nText.\n\n" for n in range(1, cards + 1))
        for c in range(1, chapters + 1)
    )


def test_a_section_is_its_source_and_a_footer(harbor):
    found = harbor.call("memo/section", section="0.2")
    assert found["body"] == "\n".join(harbor.read("MEMO.md").split("\n")[10:19])
    assert [found[key] for key in ("id", "title", "path", "line", "endLine")] == [
        "0.2",
        "0.2 Ports",
        "MEMO.md",
        11,
        19,
    ]
    assert found["text"].startswith(
        f"{found['body']}\n\n[§0.2 0.2 Ports · L11-19 · {len(found['body'])} chars ≈ "
    )
    assert (found["chars"], "nextOffset" in found) == (len(found["text"]), False)


@pytest.mark.parametrize(
    ("address", "found"),
    [
        *[
            (spelled, "0.2")
            for spelled in (" §0.2 ", "０．２", "H11", "ports", "0.2 Ports", "MEMO.md#02-ports")
        ],
        ("碼頭自助機 (kiosk)", "3.2"),
        ("MEMO.md#harbor-handbook", "MEMO.md#harbor-handbook"),
        *[(spelled, DIARY) for spelled in ("2026-11-07", "2026年11月7日", DIARY.replace("/", "\\"))],
        ("09:30 大雾停航", f"{DIARY}#0930-大雾停航"),
        ("memory/facts/seat-hold.md", "seat-hold"),
        ("db-port", "db-port"),
    ],
)
def test_every_form_of_address(harbor, address, found):
    assert harbor.call("memo/section", section=address)["id"] == found
    assert harbor.call("memo/section", section=found)["id"] == found


def test_an_unknown_address_is_refused_with_the_nearest(harbor):
    assert harbor.refused("memo/section", section="Prots").data["nearest"][0] == "0.2"
    assert harbor.refused("memo/section", section="seat-hodl").data["nearest"][0] == "seat-hold"
    for outside in ("", "../../etc/passwd", "/etc/hosts", "memory/memory.config.json"):
        assert harbor.refused("memo/section", section=outside).reason == "not-found"
    assert harbor.refused("memo/section", section="x" * 2001).reason == "too-large"


def test_a_repeated_number_is_reported_and_each_section_can_be_reached(project):
    project.write("MEMO.md", "## 1 Same\n\nFirst.\n\n## 1 Same\n\nSecond.\n")
    refusal = project.refused("memo/section", section="1")
    assert (refusal.reason, refusal.data["candidates"]) == (
        "ambiguous",
        ["MEMO.md#1-same", "MEMO.md#1-same-1"],
    )
    assert project.call("memo/section", section="MEMO.md#1-same-1")["body"].endswith("Second.")
    assert project.refused("memo/append", section="1", content="x").reason == "ambiguous"
    assert project.findings() == [("MEMO.md", 5, "duplicate-id")]


def test_an_entry_named_like_a_section_has_an_id_that_leads_back_to_it(harbor):
    harbor.write("memory/facts/0.2.md", entry("0.2"))
    found = harbor.call("memo/section", section="memory/facts/0.2.md")
    assert harbor.call("memo/section", section=found["id"])["path"] == "memory/facts/0.2.md"


@pytest.mark.parametrize("size", [1, 7, 100])
def test_pages_add_up_to_the_whole(harbor, size):
    whole, read, offset = harbor.call("memo/section", section="0.2")["body"], "", 0
    while offset is not None:
        page = harbor.call("memo/section", section="0.2", maxChars=size, offset=offset)
        assert 0 < len(page["body"]) <= size
        read, offset = read + page["body"], page.get("nextOffset")
        assert (f"offset={offset}" in page["text"]) == (offset is not None)
    assert read == whole


def test_bom_and_line_endings_change_no_answer(harbor):
    harbor.write("MEMO.md", clean := harbor.read("MEMO.md").partition("\n\n## ")[2].join(["## ", ""]))
    expected = harbor.call("memo/outline"), harbor.call("memo/section", section="0")
    for ending in ("\r\n", "\r"):
        harbor.write("MEMO.md", "\ufeff" + clean.replace("\n", ending))
        assert (harbor.call("memo/outline"), harbor.call("memo/section", section="0")) == expected


def test_the_outline_has_the_handbook_and_a_line_for_each_other_layout(harbor):
    found = harbor.call("memo/outline")
    lines = found["text"].split("\n")
    assert lines[0].endswith("12 sections · 2 project cards · 2 playbooks")
    assert lines[1].startswith("notebook (.ofttold/): 3 anchors, 2 open tasks, 2 days")
    assert lines[2].startswith("store (memory/): 3 standing, 2 in the inbox, 1 archived")
    assert [section["category"] for section in found["sections"]][5:9] == [
        "quick",
        "env",
        "projects",
        "projects",
    ]
    assert "§0.2" not in harbor.call("memo/outline", depth=1)["text"]
    assert "seat-hold-v2" in harbor.call("memo/outline", path="store")["text"]
    assert [s["line"] for s in harbor.call("memo/outline", path=DIARY)["sections"]] == [1, 3, 7]


def test_a_large_outline_folds_and_says_how_to_open_it(project):
    project.write("MEMO.md", handbook(10, 12))
    found = project.call("memo/outline")
    assert (len(found["sections"]), found["chars"] <= 4000) == (130, True)
    assert "[+12]" in found["text"]
    assert "path=" in found["text"]
    assert "§4.12" in project.call("memo/outline", path="4")["text"]


def test_an_outline_too_long_even_when_folded_goes_on_by_offset(project):
    project.write("MEMO.md", handbook(300, 0))
    listed, offset = [], 0
    while offset is not None:
        text = project.call("memo/outline", offset=offset)["text"]
        assert len(text) <= 4000
        listed += [line.split()[0] for line in text.split("\n") if line.startswith("§")]
        offset = int(text.split("offset=")[1].split(".")[0]) if "offset=" in text else None
    assert listed == [f"§{number}" for number in range(1, 301)]
    assert all(project.call("memo/outline", maxChars=size)["chars"] <= size for size in (1, 50, 200, 400))


def test_a_handbook_with_only_top_level_headings_has_sections(project):
    project.write("MEMO.md", "# Ports\n\n80\n\n# Status\n\nFine.\n")
    assert project.call("memo/quick", topic="ports")["body"] == "# Ports\n\n80"


def test_no_memory_is_a_refusal_that_says_how_to_start(project):
    for name in ("memo/outline", "memo/status", "memo/check", "memo/due"):
        refusal = project.refused(name)
        assert (refusal.reason, "memo-lsp init" in refusal.message) == ("no-layout", True)
