"""Helix in a tmux of its own, with nothing but our own set-up file as its configuration."""

import shutil
import subprocess
import tempfile
import time

import pytest

from tests.e2e.editors import (
    CANDIDATE,
    DIARY,
    DONE_TASK,
    NOTES,
    OPEN_TASK,
    editor_environment,
    write_claude_folder,
)
from tests.support import REPOSITORY, need_program

PATIENCE = 60  # seconds


class Helix:
    def __init__(self, project, home, socket):
        self.program, self.tmux = need_program("hx"), [need_program("tmux"), "-u", "-S", socket]
        self.options = {"cwd": project.root, "env": editor_environment(home), "encoding": "utf-8"}

    def run(self, *arguments):
        return subprocess.run([*self.tmux, *map(str, arguments)], capture_output=True, **self.options).stdout

    def start(self, place):
        """Open `path:line:column`. Each test's file has a finding, whose dot shows that the server is up."""
        self.run("new-session", "-d", "-x", 160, "-y", 40, self.program, place)
        self.shows("●")

    def press(self, *keys):
        self.run("send-keys", *keys)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.run("capture-pane", "-p")
            time.sleep(0.05)

    def shows(self, text):
        self.wait(lambda: text in self.run("capture-pane", "-p"))


@pytest.fixture
def helix(harbor, isolated):
    settings = isolated / "config" / "helix"
    settings.mkdir(parents=True)
    shutil.copy(REPOSITORY / "editors" / "helix" / "languages.toml", settings)
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        editor = Helix(harbor, isolated, f"{folder}/tmux")
        yield editor
        editor.run("kill-server")


def test_diagnostic_completion_hover_and_definition(harbor, helix):
    harbor.replace(DIARY, "情绪：踏实", "情绪：糊涂")
    helix.start(f"{DIARY}:17:4")
    helix.shows("emotion-unknown")
    helix.press("A", "、")
    helix.shows("着急")
    helix.press("踏实")  # not Tab: Helix drops the selection when a later reply refills the menu
    helix.shows("情绪：糊涂、踏实")
    helix.press("Escape")
    helix.shows("NOR")
    helix.press("h", "Space", "k")
    helix.shows("Felt 1 time on 1 day")
    helix.press("g", "d")
    helix.shows("我和港务处")


def test_completing_a_task(harbor, helix):
    expected = harbor.read(NOTES).replace(OPEN_TASK, DONE_TASK)
    helix.start(f"{NOTES}:21:1")
    helix.press("Space", "a")
    helix.shows("Complete task")
    helix.press("Enter")
    helix.shows("[x] 2026-11-05")
    helix.press(":write", "Enter")
    helix.wait(lambda: harbor.read(NOTES) == expected)


def test_superseding_and_then_renaming(harbor, helix):
    harbor.replace(CANDIDATE, "topic: Booking", "topic: null")
    helix.start(f"{CANDIDATE}:2:5")
    helix.press("Space", "a")
    helix.shows("Supersede seat-hold")
    helix.press("Enter")
    helix.shows("Moved to memory/facts/seat-hold-v2.md")
    assert "superseded_by: seat-hold-v2\n" in harbor.read("memory/archive/seat-hold.md")
    expected = harbor.read("memory/facts/seat-hold-v2.md").replace("id: seat-hold-v2", "id: hold")

    helix.press(":buffer-close", "Enter", ":open memory/facts/seat-hold-v2.md:2:5", "Enter")
    helix.shows("supersedes: [seat-hold]")
    helix.press("Space", "r")
    helix.shows("rename-to:seat-hold-v2")
    helix.press("C-u", "hold", "Enter")
    helix.shows("memory/facts/hold.md")
    helix.press(":write-all", "Enter")
    helix.wait(lambda: "superseded_by: hold\n" in harbor.read("memory/archive/seat-hold.md"))
    helix.wait(lambda: harbor.read("memory/facts/hold.md") == expected)
    helix.wait(lambda: harbor.read("memory/journal.md").count("renamed seat-hold-v2 to hold") == 1)


def test_claude_codes_folder(harbor, helix):
    helix.start(f"{write_claude_folder(harbor)}:3:15")
    helix.press("g", "d")
    helix.shows("No mocks.")
