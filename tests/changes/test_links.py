"""Whatever `check` accepts as a link leads to the same text after a rename, a promotion and a move."""

import random
import re
from urllib.parse import quote

import pytest

from memo_lsp.changes.renaming import rename_file
from memo_lsp.index.links import links_in, relative_path
from memo_lsp.index.resolver import resolve
from memo_lsp.operations.calling import now
from memo_lsp.workspace.writing.commit import commit
from tests.support import entry, follow
from tests.topics import INDEX, marked, topic, write_daily, write_topics


def rename(project, path, name):
    home = project.workspace.catalog.home_of(path)
    commit(project.workspace, home, lambda memory: rename_file(memory, path, name, now()))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[feedback_fares.md](feedback_fares.md)", "[costs.md](costs.md)"),
        ("| [[feedback_fares\\|x]] [[fares#Summer\\|x]] |", "| [[costs\\|x]] [[costs#Summer\\|x]] |"),
        ("[[memory/feedback_fares]] ![[./feedback_fares.md]]", "[[memory/costs]] ![[./costs.md]]"),
        ("[x](memory/feedback_fares.md) [x](FEEDBACK_fares.md)", "[x](memory/costs.md) [x](costs.md)"),
        ("[x](feedback\\_fares.md?plain=1#L1) [x](feedback_fares)", "[x](costs.md?plain=1#L1) [x](costs)"),
        ('<a href="feedback_fares.md">x</a>', '<a href="costs.md">x</a>'),
        ('---\nsee: "[[fares]]"\n---\n', '---\nsee: "[[costs]]"\n---\n'),
        ('[[fares]]\n\n[fares]: feedback_fares "F"', '[[costs]]\n\n[costs]: costs "F"'),
        ("[[Ferry Prices]] [[tickets]] [[unknown]]", None),
    ],
)
def test_each_spelling_follows_a_rename_in_its_own_style(project, before, after):
    fares = topic("x", body="## Summer\n", more="title: Ferry Prices\naliases:\n  - tickets\n")
    write_topics(project, a=before, feedback_fares=fares)
    project.workspace.refresh()
    rename(project, "memory/feedback_fares.md", "costs")
    assert project.read("memory/a.md") == (after or before)


def test_a_link_is_not_captured_by_a_file_that_takes_its_name(project):
    write_topics(project, a="[[fares]]", feedback_fares="Old.", b="Other.")
    project.workspace.refresh()
    rename(project, "memory/b.md", "fares")
    assert project.read("memory/a.md") == "[[feedback_fares]]"


@pytest.mark.parametrize(
    "link",
    [
        "[[user-likes-tea]] [[fares#Summer#Children]] [[Ferry Rules]] [[board.canvas]] [[Timetable]]",
        "[go](#qa) [go](#user-content-qa)\n## Q&amp;A",
        "[[crew]] [[roster]] [[docs/crew/roster]] [x](/memory/fares.md)",
        "[[elsewhere]]\n\n[elsewhere]: https://harbor.test",
    ],
)
def test_what_obsidian_foam_or_github_would_follow_is_not_broken(project, link):
    notes = {"feedback_user-likes-tea": "Tea.", "rules": "---\ntitle: Ferry Rules\n---\n", "t": "# Timetable"}
    write_topics(project, a=link, fares="## Summer\n### Children\n## Winter\n", **notes)
    for path in ("memory/board.canvas", "crew/index.md", "docs/crew/roster.md"):
        project.write(path, "")
    assert marked(project, "broken-link") == []


def test_a_heading_under_another_one_is_broken_and_a_bare_name_counts_only_in_a_vault(project):
    write_topics(project, a="[[b#Winter#Children]] [x](roster.md)", b="## Summer\n### Children\n## Winter\n")
    project.write("docs/roster.md", "")
    assert marked(project, "broken-link") == ["b#Winter#Children", "roster.md"]
    project.write(".obsidian/app.json", "{}")
    assert marked(project, "broken-link") == ["b#Winter#Children"]


def test_links_from_the_top_stay_and_files_beside_the_memory_follow(project):
    text = "[a](MEMO.md) [b](docs/guide.md)"
    project.write("MEMO.md", "## 1. Ports\n")
    project.write("memory/inbox/a.md", entry("a", text))
    project.write("README.md", "[a](memory/inbox/a.md)\r\n")
    project.write("docs/guide.md", "[a](../memory/inbox/a.md#结论)")
    project.write("CLAUDE.md", "@memory/inbox/a.md\n[a](memory/inbox/a.md)")
    project.call("memo.init", layout="store")
    before = project.files()
    project.call("memo.promote", id="a")
    assert project.read("memory/facts/a.md") == entry("a", text)
    assert project.read("README.md") == "[a](memory/facts/a.md)\r\n"
    assert project.read("docs/guide.md") == "[a](../memory/facts/a.md#结论)"
    assert project.read("CLAUDE.md") == "@memory/facts/a.md\n[a](memory/facts/a.md)"
    project.call("memo.undo")
    assert project.files() == before


def test_definitions_footnotes_and_section_numbers_cross_to_a_moved_section(project):
    write_daily(
        project,
        index="## 1. Stay\n[b][q] §2.1\n## 2. Go\n### 2.1 In\n[the plan][P][^1] §1\n\n[q]: https://q.test\n"
        "## End\n[p]: memory/2026-11-08.md\n[^1]: A note\n  that runs on.\n",
    )
    project.call("memo.moveOut", section="MEMORY.md#2-go")
    assert project.read("memory/notes-2-go.md").endswith(
        "[§1](../MEMORY.md#1-stay)\n\n[q]: https://q.test\n\n[p]: 2026-11-08.md\n[^1]: A note\n  that runs on.\n"
    )
    assert "[§2.1](memory/notes-2-go.md#21-in)" in project.read("MEMORY.md")
    assert project.read("MEMORY.md").endswith("\n\n[q]: https://q.test\n")


def test_an_underlined_heading_ends_the_section_that_moves(project):
    project.write(INDEX, "## Old\nGoes.\n\nKeep\n====\nStays.\n")
    project.call("memo.moveOut", section="Old")
    assert project.read(INDEX).endswith("its own\n\nKeep\n====\nStays.\n")
    assert project.read("memory/old.md").endswith("# Old\n\nGoes.\n")


NOTES = (
    "notes/fares.md",
    "notes/people/ann.md",
    "notes/crew/ann.md",
    "notes/feedback_潮 汐.md",
    "notes/a_b.md",
)
ENTRIES = ("memory/inbox/new.md", "memory/facts/old.md")
FILES = ("MEMORY.md", "memory/2026-11-08.md", *NOTES, *ENTRIES)


def any_link(rng, source, root):
    path = rng.choice([*FILES, "MEMORY.md", "MEMORY.md"])
    stem, relative = path.rpartition("/")[2][:-3], relative_path(path, source)
    heading = rng.choice(["", "", "#One", "#Two", "#Same", "#same-1", "#Two#Same", "#^mark"])
    if rng.random() < 0.5:
        names = [stem, stem.upper(), stem.replace("_", " "), stem.removeprefix("feedback_"), path, path[:-3]]
        names += ["/".join(path.split("/")[-2:])[:-3], relative[:-3], ""]
        return f"[[{rng.choice(names)}{heading}{rng.choice(['', '|x', chr(92) + '|x'])}]]"
    paths = [
        relative,
        f"./{relative}",
        path,
        f"/{path}",
        relative[:-3],
        relative.upper(),
        f"{root}/{path}",
        "",
    ]
    target = rng.choice(paths)
    forms = [f"[x](<{target}{heading}>)", f'[x]({quote(target, "/:")}{heading} "t")']
    return rng.choice([*forms, f'<a href="{target}{heading}">x</a>'])


def destinations(project):
    """By each link's own tag: the first tag at or below the place that it leads to, and how it gets there."""
    project.workspace.refresh()
    memory, found = project.workspace.memory, {}
    for document in map(memory.document, memory.files):
        for link in links_in(document):
            tag = re.search(r"link\d+", document.lines[link.span.line])
            if tag and (place := follow(memory, document, link)):
                text = memory.document(place[0]).source(place[1] if link.fragment else 0)
                if text.startswith("## "):  # such a heading stays, above the link to its text
                    text = re.sub(r"spot\d+", rf"\g<0>{text[3:6]}", memory.document(place[0]).source())
                way = max(resolve(memory, document.path, link).way, 2 * (link.kind == "wiki"))
                found[tag[0]] = re.search(r"spot\w+", text)[0], way
    return found


@pytest.mark.parametrize("seed", range(12))
def test_every_link_leads_to_the_same_text_after_any_move(project, seed):
    rng, numbers = random.Random(seed), iter(range(10_000))
    project.write(".memo.toml", 'include = ["notes"]')
    if seed % 3 == 0:
        project.write(".obsidian/app.json", "{}")
    for path in FILES:
        body = f"spot{next(numbers)}\n\n"
        for heading in ("## One", "### Same", "## Two", "### Same"):
            links = (any_link(rng, path, project.root.as_posix()) for _ in range(4))
            own = [link for link in links if not re.search(r'\[\[[|\\\]]|<>|""|\( "', link)]
            body += f"{heading}\n" + "".join(f"- link{next(numbers)} {link}\n" for link in own)
            body += (
                f"\nspot{next(numbers)}{' ^mark' * (heading == '## Two')}\n\n" if "Same" in heading else ""
            )
        body += f"spot{next(numbers)} ^mark\n"
        project.write(path, entry(path.rpartition("/")[2][:-3]) + body if path in ENTRIES else body)
    moves = [
        lambda: rename(project, NOTES[0], rng.choice(["ann", "a-b", "costs (new)", "潮 汐"])),
        lambda: rename(project, NOTES[1], rng.choice(["fares", "bea", "new"])),
        lambda: rename(project, NOTES[3], "tides"),
        lambda: project.call("memo.promote", id="new"),
        lambda: project.call("memo.rename", old="old", new=rng.choice(["ann", "older"])),
        lambda: project.call("memo.moveOut", section=f"MEMORY.md#{rng.choice(['one', 'two'])}"),
    ]
    before = destinations(project)
    assert len(before) > 60
    for move in rng.sample(moves, len(moves)):
        written = project.files()
        move()
        after = destinations(project)
        lost = [tag for tag, (spot, way) in before.items() if after.get(tag, ("", 9))[0] != spot]
        assert not [re.search(rf"{tag} .*", str(written))[0][:90] for tag in lost]
        assert all(after[tag][1] <= way for tag, (_, way) in before.items())
