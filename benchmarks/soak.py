"""Wears a server out, and then compares it with a fresh one. It needs git, and Linux for /proc.

python benchmarks/soak.py [--steps 5000] [--seed 1]

The steps are edits in buffers, requests, and changes on disk, while a second process writes too. The seed
fixes the choices but not how the processes interleave. It exits 1 on a difference or an internal error.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from difflib import unified_diff
from pathlib import Path

from bare_client import Client
from workspaces import EMOTIONS, EXAMPLE, NOW, TODAY, Writer

from memo_lsp.index.refusal import Refusal
from memo_lsp.operations import OPERATIONS, call
from memo_lsp.workspace.workspace import Workspace

FOLDERS = ("memory", ".ofttold")
BRANCHES = ("example", "rewritten", "no-memory")
TYPED = (
    "\n",
    "\n\n## ",
    "\n```\n",
    "<!--",
    "-->",
    "\n---\n",
    "\n- [ ] ",
    "[[seat-hold]]",
    "🚢",
    "情绪：",
    "",
)
AT_CURSOR = ("hover", "completion", "definition")
REFUSED = "-32803"
MEMORY_SAMPLES, MOST_OPEN = 10, 5


class Server(Client):
    """Keeps the diagnostics last published for each file, and the server's log."""

    def __init__(self, root, home):
        self.diagnostics, self.log = {}, home.with_suffix(".log")
        command = ["sh", "-c", 'exec "$0" -m memo_lsp serve 2>"$1"', sys.executable, self.log]
        super().__init__(command, root, os.environ | {"MEMO_LSP_HOME": str(home)})

    def _next(self):
        message = super()._next()
        if message and message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def ask(self, method, **params):
        """The result, or the words of a refusal. Any other error is a fault."""
        try:
            return self.request(method, params)
        except RuntimeError as error:
            if REFUSED not in str(error):
                raise
            return str(error)

    def open(self, location, text):
        item = {"uri": location.as_uri(), "languageId": "markdown", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def tell_of(self, event, location):
        self.notify(f"textDocument/{event}", {"textDocument": {"uri": location.as_uri()}})


def some_write(writer):
    """An operation by which an agent saves something, and its arguments."""
    return writer.random.choice(
        [
            ("memo/append", {"section": "0.2", "content": writer.sentence()}),
            ("memo/rememberNote", {"text": writer.sentence(), "title": writer.title()}),
            ("memo/rememberEmotion", {"word": writer.random.choice(EMOTIONS)}),
            ("memo/write", {"type": "fact", "conclusion": writer.sentence()}),
        ]
    )


def keep_writing(root, seed, stop, written):
    writer, workspace = Writer(seed), Workspace(root)
    while not stop.wait(0.1):
        name, arguments = some_write(writer)
        with suppress(Refusal):
            call(workspace, OPERATIONS[name], arguments)
            written.value += 1


def position(text, offset):
    before = text[:offset]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def difference(name, worn, fresh):
    lines = (json.dumps(answer, ensure_ascii=False, indent=1).splitlines() for answer in (worn, fresh))
    return "\n".join(unified_diff(*lines, f"worn {name}", "fresh", lineterm=""))


class Soak:
    def __init__(self, root, seed):
        self.root, self.writer = root, Writer(seed)
        self.random, self.buffers, self.version, self.done = self.writer.random, {}, 1, Counter()
        self._make_branches()
        self.server = Server(root, root.with_name("worn"))

    def git(self, *arguments, check=True):
        command = ["git", "-c", "user.name=Soak", "-c", "user.email=soak@example.invalid", *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, check=check).returncode

    def _make_branches(self):
        shutil.copytree(EXAMPLE, self.root, ignore=shutil.ignore_patterns(".memo-lsp"))
        self.git("init")
        for branch in BRANCHES:
            self.git("checkout", "-b", branch)
            if branch == "rewritten":
                for location in self.files():
                    self._change(location)
                for _ in range(30):
                    self.create_file()
            elif branch == "no-memory":
                self.git("rm", "-r", *FOLDERS)
            self.git("add", "--all")
            self.git("commit", "-m", branch)
        self.git("checkout", BRANCHES[0])

    def files(self):
        walked = (Path(top, name) for top, _, names in os.walk(self.root) for name in names)
        return sorted(at for at in walked if at.suffix == ".md" and ".memo-lsp" not in at.parts)

    def _some_file(self):
        return self.random.choice(self.files() or [self.root / "MEMO.md"])

    def _some_edit(self, text):
        start = self.random.randint(0, len(text))
        end = min(len(text), start + self.random.choice([0, 0, 1, 8, 40]))
        return start, end, self.random.choice(TYPED) + self.random.choice(["", self.writer.title()])

    def _change(self, location):
        text = location.read_text("utf-8")
        start, end, typed = self._some_edit(text)
        location.write_text(text[:start] + typed + text[end:], "utf-8")

    def _some_buffer(self):
        if not self.buffers:
            self.open_buffer()
        return self.random.choice(list(self.buffers))

    def open_buffer(self):
        if len(self.buffers) == MOST_OPEN:
            self.close_buffer()
        if (location := self._some_file()) not in self.buffers:
            self.buffers[location] = location.read_text("utf-8")
            self.server.open(location, self.buffers[location])

    def close_buffer(self):
        location = self._some_buffer()
        del self.buffers[location]
        self.server.tell_of("didClose", location)

    def save_buffer(self):
        location = self._some_buffer()
        location.write_text(self.buffers[location], "utf-8")
        self.server.tell_of("didSave", location)

    def edit_buffer(self):
        location = self._some_buffer()
        self.splice(location, *self._some_edit(self.buffers[location]))

    def splice(self, location, start, end, typed):
        text, self.version = self.buffers[location], self.version + 1
        self.buffers[location] = text[:start] + typed + text[end:]
        change = {"range": {"start": position(text, start), "end": position(text, end)}, "text": typed}
        document = {"uri": location.as_uri(), "version": self.version}
        self.server.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def ask_as_editor(self):
        location = self._some_buffer()
        at = position(self.buffers[location], self.random.randint(0, len(self.buffers[location])))
        method, params = self.random.choice(
            [
                *((name, {"position": at}) for name in AT_CURSOR),
                *((name, {}) for name in ("documentSymbol", "foldingRange", "codeLens", "documentLink")),
                ("codeAction", {"range": {"start": at, "end": at}, "context": {"diagnostics": []}}),
            ]
        )
        self.server.ask(f"textDocument/{method}", textDocument={"uri": location.as_uri()}, **params)

    def ask_as_agent(self):
        method, params = self.random.choice(
            [
                *((name, {}) for name in ("memo/outline", "memo/check", "memo/shelf")),
                ("memo/section", {"section": self._some_file().relative_to(self.root).as_posix()}),
                ("memo/inject", {"session": "soak"}),
                ("memo/search", {"query": self.writer.title()}),
                ("workspace/symbol", {"query": self.writer.title()[:2]}),
                some_write(self.writer),
            ]
        )
        self.server.ask(method, **params)

    def change_file(self):
        self._change(self._some_file())

    def create_file(self):
        number = self.random.randrange(40)
        day, name = TODAY - timedelta(number), f"entry-{number}"
        if self.random.random() < 0.5:
            (self.root / f".ofttold/diary/journal/{day}.md").write_text(self.writer.diary(day), "utf-8")
        else:
            (self.root / f"memory/facts/{name}.md").write_text(
                self.writer.entry(name, "fact", number), "utf-8"
            )

    def delete_file(self):
        self._some_file().unlink()

    def move_file(self):
        self._some_file().replace(self._some_file())

    def check_out(self, branch=None):
        """Git may give up on a folder that is being written to, which leaves one more state to survive."""
        self.git("checkout", "--force", branch or self.random.choice(BRANCHES), check=False)
        self.git("clean", "-fdx", check=False)

    def step(self, may_check_out):
        weights = {self.edit_buffer: 40, self.ask_as_editor: 18, self.ask_as_agent: 18, self.change_file: 7}
        weights |= {self.open_buffer: 4, self.save_buffer: 3, self.close_buffer: 2, self.create_file: 4}
        weights |= {self.delete_file: 1, self.move_file: 1, self.check_out: may_check_out}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        with suppress(FileNotFoundError):  # its file or folder is not on this branch
            action()
            self.done[action.__name__] += 1
        time.sleep(self.random.choice([0] * 19 + [0.06]))  # background work runs in the pauses

    def answers(self, server):
        """The diagnostics are taken first: a request would make the server look at the disk."""
        server.settle()
        while not server._inbox.empty():
            server._next()
        found = {f"diagnostics of {uri}": items for uri, items in server.diagnostics.items() if items}
        words = ["port", "退款", *self.writer.english[:8], *self.writer.chinese[:8]]
        questions = [("memo/inject", {}), ("memo/outline", {}), ("memo/check", {"all": True})]
        questions += [("memo/search", {"query": word, "limit": 50}) for word in words]
        for location in sorted({*self.files(), *self.buffers}):
            path = location.relative_to(self.root).as_posix()
            questions += [("memo/outline", {"path": path}), ("memo/section", {"section": path})]
            questions.append(("textDocument/documentSymbol", {"textDocument": {"uri": location.as_uri()}}))
        return found | {f"{method} {params}": server.ask(method, **params) for method, params in questions}

    def differences(self, name):
        """The fresh server has no cache. It has the log of queries, which the payload depends on."""
        home = self.root.with_name(name)
        shutil.copytree(self.root.with_name("worn"), home, ignore=shutil.ignore_patterns("cache"))
        fresh = Server(self.root, home)
        try:
            for location, text in self.buffers.items():
                fresh.open(location, text)
            worn, wanted = self.answers(self.server), self.answers(fresh)
        finally:
            fresh.close()
        differing = [key for key in worn | wanted if worn.get(key) != wanted.get(key)]
        print(f"With {len(self.buffers)} unsaved buffers, {len(differing)} of {len(wanted)} answers differ.")
        return [difference(key, worn.get(key), wanted.get(key)) for key in differing]

    def run(self, steps):
        """Returns what went wrong."""
        processes = multiprocessing.get_context("spawn")
        stop, written = processes.Event(), processes.Value("i")
        arguments = (self.root, self.random.random(), stop, written)
        second = processes.Process(target=keep_writing, args=arguments, daemon=True)
        second.start()
        last_checkout = steps - min(100, steps // 3)  # so that there is memory left to compare
        for step in range(1, steps + 1):
            if step == last_checkout:
                self.check_out("rewritten")
            self.step(may_check_out=step < last_checkout)
            if step % max(1, steps // MEMORY_SAMPLES) == 0:
                print(f"Step {step:>6,}: {self.server.memory_mib('VmRSS'):.1f} MiB resident", flush=True)
        stop.set()
        second.join()
        print(f"{dict(self.done.most_common())}, and {written.value} writes by the second process.")
        for _ in range(MOST_OPEN):
            self.open_buffer()
        for location in self.buffers:  # a fresh server would take a clean one that lags for edited
            self.splice(location, 0, 0, "Unsaved\n")
        faults = self.differences("fresh-with-buffers")
        while self.buffers:
            self.close_buffer()
        faults += self.differences("fresh")
        faults += ["The second process failed."] * bool(second.exitcode)
        return [*faults, *filter(None, [self.server.log.read_text("utf-8")])]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOME=folder, MEMO_LSP_HOME=f"{folder}/second", MEMO_LSP_NOW=NOW)
        soak = Soak(Path(folder).resolve() / "harbor", options.seed)
        try:
            faults = soak.run(options.steps)
        except RuntimeError as error:
            faults = [str(error), soak.server.log.read_text("utf-8")]
        finally:
            soak.server.close()
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
