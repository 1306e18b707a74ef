"""Another program, which takes no lock, writes at the worst moments."""

import os
import random
import sys
import time
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest

from memo_lsp.index.refusal import Refusal
from memo_lsp.workspace.writing import displacing

START = "## 1. Ours\n\n- start\n\n## 2. Theirs\n\n- first\n"
OURS = START.replace("- start\n", "- start\n- ours\n")


@pytest.fixture
def file(project):
    return project.write("MEMO.md", START)


def commit(project):
    return project.call("memo/append", section="1", content="- ours")


def appended(file, line="- theirs\n"):
    with file.open("a") as output:
        output.write(line)


def replaced(file, text):
    file.with_suffix(".tmp").write_text(text)
    os.replace(file.with_suffix(".tmp"), file)


def around_the_swap(monkeypatch, before=lambda: None, after=lambda: None, can_swap=True):
    real, calls = displacing.exchange, []

    def exchange(*files):
        is_first = not calls
        calls.append(files)
        is_first and before()
        done = can_swap and real(*files)
        is_first and after()
        return done

    monkeypatch.setattr(displacing, "exchange", exchange)
    monkeypatch.setattr(displacing, "_QUIET_SECONDS", 0.01)


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("can_swap", [True, False])
def test_a_line_appended_just_before_or_after_our_rename_is_kept(
    project, file, monkeypatch, moment, can_swap
):
    around_the_swap(monkeypatch, can_swap=can_swap, **{moment: lambda: appended(file)})
    commit(project)
    assert project.read("MEMO.md") == OURS + "- theirs\n" and not project.findings("stray-text")


@pytest.mark.parametrize("theirs", [START + "- theirs\n", START.replace("first", "changed")])
def test_a_version_that_replaces_the_file_at_the_last_moment_is_merged(project, file, monkeypatch, theirs):
    around_the_swap(monkeypatch, lambda: replaced(file, theirs))
    commit(project)
    assert project.read("MEMO.md") == theirs.replace("- start\n", "- start\n- ours\n")


def test_one_that_cannot_be_merged_is_kept_where_check_and_doctor_point(project, file, monkeypatch):
    around_the_swap(monkeypatch, lambda: replaced(file, "All new.\n"))
    commit(project)
    (kept,) = (project.root / ".memo-lsp/displaced").glob("*.old")
    assert kept.read_text() == "All new.\n" and project.findings("stray-text") == [
        ("MEMO.md", 1, "stray-text")
    ]
    assert kept.name in project.run("doctor").stdout
    kept.unlink()
    assert not project.findings("stray-text")


def test_a_write_through_an_old_handle_is_reported_and_then_carried_over(project, file):
    with file.open("a") as output:
        commit(project)
        output.write("- late\n")
    assert project.findings("stray-text")
    project.call("memo/append", section="1", content="- next")
    assert project.read("MEMO.md").count("- late\n") == 1 and not project.findings("stray-text")


def test_a_file_with_a_hard_link_is_refused(project, file):
    os.link(file, project.root / "AGENTS.md")
    assert "hard link" in project.refused("memo/append", section="1", content="- ours").message


@pytest.mark.parametrize("seed", range(4))
def test_a_program_that_keeps_replacing_the_file_loses_and_doubles_no_line(project, file, monkeypatch, seed):
    """Its reads and its renames come between any two of our lines of code. A line may be left as stray text."""
    chance = random.Random(seed)
    ticks = count(step=0.005)  # so that a busy machine changes nothing
    clock = SimpleNamespace(monotonic=lambda: next(ticks), sleep=lambda _: None, time_ns=time.time_ns)
    monkeypatch.setattr(displacing, "time", clock)

    def outsider(lines):
        for line in lines:
            text = file.read_text()
            yield
            replaced(file, text + line)
            yield

    def trace(frame, *_):
        if frame.f_code.co_filename != displacing.__file__:
            return None
        if chance.random() < 0.25 and frame.f_code.co_name not in ("catch_up", "_kept", "strays"):
            next(steps, None)
        return trace

    displaced = displacing.Displaced(project.root / ".memo-lsp/displaced", project.root)
    for _ in range(40):
        file.write_text(START)
        lines = [f"- theirs {number}\n" for number in range(60)]
        steps, before = outsider(lines), sys.gettrace()
        sys.settrace(trace)
        try:
            with suppress(Refusal):
                commit(project)
        finally:
            sys.settrace(before)
        list(steps)
        text, strays = file.read_text(), list(displaced.strays())
        reported = "".join(old.read_text() for old, _ in strays)
        assert [
            line for line in lines if text.count(line) != 1 and (line in text or line not in reported)
        ] == []
        for old, _ in strays:
            old.unlink()
