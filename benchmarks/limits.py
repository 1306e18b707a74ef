"""Input past each limit is refused quickly, and below the limits time grows linearly. Not for Windows.

python benchmarks/limits.py [--only WORD ...]

Each case runs in a process of its own, capped at 1 GiB. Times are CPU time. It exits 1 if a case fails.
"""

import argparse
import logging
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

from workspaces import EXAMPLE, NOW, TODAY

from memo_lsp.index.files import MAX_FILE_BYTES, MAX_FILE_LINES, MAX_FILES, MAX_QUERY_CHARS, MAX_WRITE_BYTES
from memo_lsp.index.refusal import Refusal
from memo_lsp.operations import OPERATIONS, call
from memo_lsp.workspace.workspace import Workspace

MEMORY_CAP = 1 << 30
QUICKLY_SECONDS = 3
MOST_GROWTH = 8  # at four times the size: linear is 4, and quadratic 16
NOISE_SECONDS = 0.25  # a case that takes less at its larger size has not blown up
SAMPLE_SECONDS, PATIENCE_SECONDS = 0.02, 60

ENTRY = "---\nid: big\ntype: fact\nstatus: active\ndate: 2026-10-01\n{}---\n\n## 结论\nBig\n\n{}"
#: Each place's path, and its text with a slot for fields, if it has any, and one for the body.
PLACES = {
    "handbook": ("MEMO.md", "{}# Handbook\n\n## 0. Quick facts\n\n{}"),
    "notes": (".ofttold/memory.md", "{0}# 记忆\n\n## 常被提起\n\n{1}\n\n## 待办\n\n{1}"),
    "diary": (f".ofttold/diary/journal/{TODAY}.md", "{}# Today\n\n## 10:05 Work\n\n{}"),
    "entry": ("memory/facts/big.md", ENTRY),
    "MEMORY.md": ("MEMORY.md", "{}# Memory\n\n{}"),
}
#: Where a run of characters is put: each of these starts one line, and `x` ends it.
LEADS = (
    "",
    "a",
    "## a",
    "## 今天",
    "- ",
    "- **a",
    "- [ ] ",
    "- `a`",
    "情绪：",
    "别名",
    "[a](",
    "[[",
    "§",
    "|",
    "key=",
    "<",
    "## 5. Playbooks\n**P1",
)
FIELDS = ("a", "tags: [", "topic: a", "verify_when: 1", "description: ")
RUNS = (
    " ",
    "\t",
    "*",
    "_",
    "`",
    "` ",
    "[",
    "]",
    "](",
    "[a](",
    "(",
    "（",
    "<",
    "<!--",
    "1",
    "1.",
    "-",
    "#",
    "a",
    "a/",
    '"',
    "\\",
    "记",
)


def run_of(unit):
    def make(size):
        run = unit * (size // len(unit.encode()))
        return "".join(f"{lead}{run}x\n" for lead in FIELDS), "".join(f"{lead}{run}x\n\n" for lead in LEADS)

    return 2_000, make


def repeated(size, unit):
    return size, lambda count: ("", "".join(unit.replace("{n}", str(n)) for n in range(count)) + "\n")


#: Each shape's smaller size, and what makes the fields and the body at any size.
SHAPES = {
    "one huge line": repeated(10_000, "port 端口 word {n} "),
    "equal headings": repeated(12_500, "## Same\n"),
    "equal sections": repeated(400, "### 1.1 Same\n\nThe port is 8140, see §1.1 and [it](#same).\n\n"),
    "equal items": repeated(
        400, "- **Same** the port of the database is 5432\n- [ ] 2026-01-01 起 ｜ same\n"
    ),
    "like items": repeated(400, "- **Port {n}** the port of the database is {n} [[gone-{n}]] `a/{n}.py`\n"),
    "quoted headings": repeated(1_000, "> # a\nb\n"),
    "nested lists": repeated(5_000, "- "),
    "nested quotes": repeated(5_000, "> "),
    "table": repeated(1_000, "| a | b |\n|---|---|\n"),
    "link definitions": repeated(1_000, "[a{n}]: <b\n"),
    "open brackets": repeated(1_000, "[a\n"),
    "fences": repeated(1_000, "```\n"),
    "comments": repeated(1_000, "a <!-- memo-ignore secret\n"),
    "conflicts": repeated(400, "<<<<<<< a\n## b\n=======\nc\n>>>>>>> d\n"),
    "secrets": repeated(400, "password: hunter{n}Zq!x9\n"),
    "blank lines": repeated(20_000, "\n"),
    **{f"run of {unit!r}": run_of(unit) for unit in RUNS},
}


def ask(workspace, name, **arguments):
    return call(workspace, OPERATIONS[name], arguments, quiet=True)[0]


def use_fully(root, path):
    workspace = Workspace(root)
    for name, arguments in [
        ("memo/outline", {"path": path}),
        ("memo/section", {"section": path}),
        ("memo/check", {}),
        ("memo/inject", {}),
        ("memo/compact", {}),
        ("memo/search", {"query": "same port x"}),
        ("memo/search", {"query": "x", "mode": "literal"}),
    ]:
        with suppress(Refusal):
            ask(workspace, name, **arguments)


def write_everywhere(root, text):
    workspace = Workspace(root)
    for name, arguments in writes_of(text).values():
        with suppress(Refusal):
            ask(workspace, name, **arguments)


def writes_of(text):
    return {
        "text to append": ("memo/append", {"section": "0.2", "content": text}),
        "text of a note": ("memo/rememberNote", {"text": text}),
        "text of a snippet": ("memo/rememberSnippet", {"text": text}),
        "text of an entry": ("memo/write", {"type": "fact", "conclusion": "So", "reason": text}),
    }


class Stopwatch(logging.Handler):
    """Times a piece of work, notes which of our lines it is mostly at, and ends it if it is hopeless."""

    def __init__(self, report):
        super().__init__()
        self.report, self.lines, self.started = report, Counter(), time.process_time()
        logging.getLogger().addHandler(self)
        signal.signal(signal.SIGPROF, self.sample)
        signal.setitimer(signal.ITIMER_PROF, SAMPLE_SECONDS, SAMPLE_SECONDS)

    def sample(self, _, frame):
        ours = (
            (f.f_code.co_filename.partition("memo_lsp/")[2], line) for f, line in traceback.walk_stack(frame)
        )
        self.lines[next((f"{name}:{line}" for name, line in ours if name), "")] += 1
        if time.process_time() - self.started > PATIENCE_SECONDS:
            self.stop("gave up")

    def emit(self, record):
        self.stop(self.format(record))

    def stop(self, fault=""):
        hottest = ", ".join(line for line, _ in self.lines.most_common(3))
        self.report.send((time.process_time() - self.started, hottest, fault))
        os._exit(0)


def measured(prepare, work):
    """The seconds that `work(root)` takes after `prepare(root)`, its hottest lines, and any fault."""

    def child(root, report):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        stopwatch = Stopwatch(report)
        try:
            stopwatch.stop(work(root) or "")
        except Exception:
            stopwatch.stop(traceback.format_exc(-3))

    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(EXAMPLE, Path(folder, "harbor"))
        prepare(root)
        results, report = multiprocessing.Pipe(duplex=False)
        process = multiprocessing.get_context("fork").Process(target=child, args=(root, report))
        process.start()
        process.join()
        return results.recv() if results.poll() else (0, "", f"died with {process.exitcode}")


def growth(shape, place):
    """The time at the larger size and its ratio to that at the smaller, in words, and any fault."""
    size, make = SHAPES[shape]

    def at(count):
        fields, body = make(count)
        if place == "a write":
            return measured(as_it_is, lambda root: write_everywhere(root, body))
        path, template = PLACES[place]
        text = template.format(fields if place == "entry" else fields and f"---\n{fields}---\n", body)
        return measured(
            lambda root: (root / path).write_text(text, "utf-8"), lambda root: use_fully(root, path)
        )

    (small, _, _), (large, hottest, fault) = at(size), at(4 * size)
    blew_up = large > NOISE_SECONDS and large > MOST_GROWTH * small
    return f"{large:.2f} s, ×{large / small:.1f}, mostly at {hottest}", fault or "NOT LINEAR" * blew_up


def many_files(root):
    for number in range(MAX_FILES + 1):
        (root / f"memory/facts/{number}.md").touch()


def handbook_of(unit, count):
    return lambda root: (root / "MEMO.md").write_bytes(unit * count)


def as_it_is(root):
    return root


SECTION = ("memo/section", {"section": "MEMO.md"})
LONG_TEXT, LONG_QUERY = "a" * (MAX_WRITE_BYTES + 1), "a" * (MAX_QUERY_CHARS + 1)
PAST_LIMITS = {
    "bytes in a file": (handbook_of(b"a", MAX_FILE_BYTES + 1), *SECTION),
    "a file of 2 GiB": (lambda root: os.truncate(root / "MEMO.md", 2 * MEMORY_CAP), *SECTION),
    "lines in a file": (handbook_of(b"#\n", MAX_FILE_LINES + 1), *SECTION),
    "lines in a file, ended by LF and CR in turn": (
        handbook_of(b"#\n#\r", MAX_FILE_LINES // 2 + 1),
        *SECTION,
    ),
    "files": (many_files, *SECTION),
    **{name: (as_it_is, *write) for name, write in writes_of(LONG_TEXT).items()},
    "query": (as_it_is, "memo/search", {"query": LONG_QUERY}),
    "pattern": (as_it_is, "memo/search", {"query": LONG_QUERY, "mode": "regex"}),
}


def refusal_of(limit):
    prepare, name, arguments = PAST_LIMITS[limit]

    def work(root):
        try:
            ask(Workspace(root), name, **arguments)
        except Refusal as refusal:
            return "" if refusal.reason == "too-large" else f"refused as {refusal.reason}"
        return "not refused"

    seconds, _, fault = measured(prepare, work)
    return seconds, fault or "slow" * (seconds > QUICKLY_SECONDS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="the cases whose names hold one of these")
    only, failures = parser.parse_args().only, 0

    def chosen(names):
        return [name for name in names if any(word in name for word in only)]

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, MEMO_LSP_HOME=home, MEMO_LSP_NOW=NOW)
        use_fully(
            shutil.copytree(EXAMPLE, Path(home, "harbor")), "MEMO.md"
        )  # so that no case pays for imports
        for limit in chosen(PAST_LIMITS):
            seconds, fault = refusal_of(limit)
            failures += bool(fault)
            print(f"Past the limit, {limit}: {seconds * 1000:.0f} ms {fault}", flush=True)
        cases = {f"{shape} in {place}": (shape, place) for shape in SHAPES for place in [*PLACES, "a write"]}
        for name in chosen(cases):
            figures, fault = growth(*cases[name])
            failures += bool(fault)
            print(f"{name}: {figures} {fault}", flush=True)
    sys.exit(f"{failures} failed" if failures else 0)


if __name__ == "__main__":
    main()
