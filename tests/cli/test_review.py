import io
import os
import re
import subprocess

import pytest
from click.testing import CliRunner
from rich.console import Console

from memo_lsp.cli import review as reviewing
from memo_lsp.cli.main import commands
from memo_lsp.cli.review_card import Card
from tests.store_support import fields, names, parsed, stock
from tests.support import COMMAND, entry


def review(project, keys="", exits=0):
    arguments = ["review", "--root", str(project.root)]
    result = CliRunner().invoke(commands, arguments, input=keys, catch_exceptions=False)
    assert result.exit_code == exits
    return result.output


def review_meanwhile(project, monkeypatch, *steps):
    """Each step is a key, or something that another program does while the card is on screen."""

    def keys():
        for step in steps:
            if isinstance(step, str):
                yield step
            else:
                step()

    pressed = keys()
    monkeypatch.setattr(reviewing, "_read_key", lambda: next(pressed, "q"))
    return review(project)


def rendered(candidate, *displaced, width=100, terminal=False):
    console = Console(
        file=io.StringIO(),
        width=width,
        force_terminal=terminal,
        color_system="standard" if terminal else None,
    )
    console.print(Card(parsed(candidate), [*map(parsed, displaced)], [], 1, 1))
    return console.file.getvalue()


def test_replace_and_promote(harbor):
    assert review(harbor, "rp").endswith("2 promoted. 0 candidates are waiting.\n")
    assert fields(harbor, "archive/seat-hold", "superseded_by") == ["seat-hold-v2"]
    assert {"facts/seat-hold-v2", "decisions/fares-in-cents"} <= set(names(harbor))


def test_skip_and_delete(harbor):
    assert review(harbor, "s\nD\n").endswith("1 skipped, 1 deleted. 1 candidate is waiting.\n")
    assert [name for name in names(harbor) if "inbox" in name] == ["inbox/seat-hold-v2"]


@pytest.mark.parametrize("keys", ["", "qr", "pu?", "ss", "rduu", "spuu"])
def test_nothing_changes_by_quitting_by_a_wrong_key_or_after_undo(harbor, keys):
    before = harbor.files()
    assert review(harbor, keys).endswith("2 candidates are waiting.\n")
    assert harbor.files() == before


def test_undo_goes_back_to_the_candidate(harbor):
    assert re.findall(r"Candidate (\d) of 2", review(harbor, "sduur")) == ["1", "2", "2", "1", "2"]
    assert {"facts/seat-hold-v2", "inbox/fares-in-cents"} <= set(names(harbor))


def test_of_two_rivals_the_newer_is_shown_against_the_one_just_promoted(project):
    stock(project, {"inbox/a": entry("a", "New", key="k", date="2026-11-01"), "inbox/b": entry("b", key="k")})
    review(project, "pr")
    assert names(project) == ["archive/b", "facts/a"]


def test_a_candidate_that_changes_under_the_key_is_shown_again(harbor, monkeypatch):
    def rewrite():
        harbor.replace("memory/inbox/seat-hold-v2.md", "fifteen", "ninety")

    output = review_meanwhile(harbor, monkeypatch, rewrite, "r")
    assert "ninety" in output.partition("changed meanwhile")[2]
    assert "inbox/seat-hold-v2" in names(harbor)


def test_undo_never_takes_back_an_agents_write(harbor, monkeypatch):
    def remember():
        harbor.call("memo/rememberNote", text="The north gate sticks")

    assert "Nothing was undone" in review_meanwhile(harbor, monkeypatch, "r", remember, "u")
    assert "The north gate sticks" in harbor.read(".ofttold/memory.md")


def test_faults_are_shown_and_a_refusal_does_not_end_the_review(project):
    stock(project, {"inbox/a": entry("a", type="note"), "inbox/b": entry("b").encode("gbk")})
    output = " ".join(review(project, "pd").split())
    for expected in ("error bad-type", "Make it fact or decision first", "Deleted a", "b.md was left out"):
        assert expected in output


def test_an_empty_inbox_and_no_store(project):
    assert "memo-lsp init store" in review(project, exits=1)
    assert review(stock(project)) == "0 candidates are waiting.\n"


def test_the_two_stand_side_by_side_where_there_is_room():
    pair = entry("new", "Held for 15 minutes"), entry("old", "Held for 10 minutes")
    assert re.search("15 minutes.*10 minutes", rendered(*pair))
    assert re.search(r"(?s)15 minutes[^\n1]*\n.*10 minutes", rendered(*pair, width=50))
    assert re.findall(r"\x1b\[1;4;3\dm(.*?)\x1b", rendered(*pair, terminal=True)) == ["15", "10"]


def test_memory_is_never_markup_or_an_escape():
    text = "[/b][link=x]y :ship: \x1b]0;title\x07\x9b2J\u202e"
    output = rendered(entry("a", text, topic=text) + text, entry("b", text), width=220)
    assert output.count("[/b][link=x]y :ship: <U+001B>]0;title<U+0007><U+009B>2J<U+202E>") == 4


def test_a_long_reason_is_cut_and_says_where_to_read_on():
    assert "There is more in memory/facts/a.md" in rendered(entry("a") + "And more.\n" * 50)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
def test_on_a_terminal_one_key_is_enough(harbor):
    import pty
    import termios

    keyboard, terminal = pty.openpty()
    options = {"cwd": harbor.root, "stdin": terminal, "stdout": terminal, "start_new_session": True}
    with subprocess.Popen([*COMMAND, "review"], **options) as process:
        for key in (b"r", b"\x03"):
            seen = b""
            while b"quit > " not in seen:
                seen += os.read(keyboard, 4096)
            while termios.tcgetattr(terminal)[3] & termios.ICANON:  # until it waits for a key
                assert process.poll() is None
            os.write(keyboard, key)
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 0
    assert "facts/seat-hold-v2" in names(harbor)
