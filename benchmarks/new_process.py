"""What a new process takes (a command, a hook, the MCP server), against starting Python at all.

`python benchmarks/new_process.py [ROUNDS] [SCALE]` exits 1 if a case is past its limit, or if a prompt with a
pasted log takes more than two seconds.
"""

import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from workspaces import DIARIES, ENTRIES, NOW, TODAY, write_workspace

LOG_LIMIT_MS = 2_000
BARE, LOG = "python -c pass", "a prompt with a pasted log"
PROMPTS = ("a prompt that needs nothing", "a prompt that recalls", "the same in Chinese")
SECTION, START, TOOLS = "section 1", "a conversation's start", "MCP, to the tool list"
#: Multiples of the bare interpreter, at the usual size and at a larger one.
LIMITS = {SECTION: (10, 10), START: (10, 20), TOOLS: (25, 25), **dict.fromkeys(PROMPTS, (8, 14))}
GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "bench", "version": "1"},
}
NOTES = "- Stop the daemon before you vacuum the ledger.\n- 潮汐表要先向港务局申请。\n- `tides.py` counts in fathoms.\n"


def measure(root, rounds, writer):
    """Milliseconds for each case. They take turns, so that a busy machine slows all alike."""
    # The platform's own folders, as a user has them, but under a home that is thrown away.
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(("MEMO_LSP", "XDG_", "DSH_"))
    }
    env |= {"HOME": str(root.parent), "MEMO_LSP_NOW": NOW, "PYTHONDONTWRITEBYTECODE": ""}
    if os.name == "nt":
        env["MEMO_LSP_HOME"] = str(root.parent)
    program = shutil.which("memo-lsp", path=sysconfig.get_path("scripts"))

    def timed(command, event, says):
        """`says` is text that the reply must hold, or nothing if there must be none."""
        stdin, started = json.dumps(event).encode(), time.perf_counter()
        done = subprocess.run(command, input=stdin, env=env, capture_output=True, check=True)
        elapsed = (time.perf_counter() - started) * 1000
        assert bool(done.stdout) == bool(says) and not done.stderr, done
        assert json.dumps(says)[1:-1].encode() in done.stdout, done
        return elapsed

    def hook(name, says, **fields):
        event = {"hook_event_name": name, "session_id": "bench", "cwd": str(root), **fields}
        return timed([program, "hook", "--host", "claude-code"], event, says)

    def prompt(text, says):
        return hook("UserPromptSubmit", says, prompt=text)

    def after_a_change(case, path, added):
        with (root / path).open("a") as file:
            file.write(f"{added} {time.time_ns()}\n")
        time.sleep(0.1)  # past the clock tick in which nothing is kept
        return case()

    def start(sessions=itertools.count()):  # noqa: B008
        return hook("SessionStart", "Today is", source="startup", session_id=f"new-{next(sessions)}")

    def section(name):
        return timed([program, "section", "--root", str(root), name], {}, " chars ")

    def tool_list():
        started, pipe = time.perf_counter(), subprocess.PIPE
        with subprocess.Popen([program, "mcp"], cwd=root, env=env, stdin=pipe, stdout=pipe) as server:
            for request in ({"method": "initialize", "params": GREETING}, {"method": "tools/list"}):
                server.stdin.write(
                    json.dumps({"jsonrpc": "2.0", "id": request["method"], **request}).encode() + b"\n"
                )
                server.stdin.flush()
                reply = server.stdout.readline()
            elapsed = (time.perf_counter() - started) * 1000
        assert b"memo_search" in reply
        return elapsed

    def first_section():
        for folder in list(root.parent.rglob("prepared")):
            shutil.rmtree(folder)
        return section("0.2")

    def tool(name, file):
        return {"tool_name": name, "tool_input": {"file_path": str(root / file)}}

    # The commonest word of this memory in each language, which is the dearest to look up.
    common, common_chinese = writer.english[0], writer.chinese[0]
    log = "\n".join(f"12:00:{n % 60:02} WARN worker-{n} {writer.sentence()}" for n in range(40_000))
    cases = {
        BARE: lambda: timed([sys.executable, "-c", "pass"], {}, ""),
        "a section, nothing ready": first_section,
        SECTION: lambda: section("1"),
        f"{TOOLS}, nothing ready": tool_list,
        TOOLS: tool_list,
        f"{START}, nothing ready": start,
        START: start,
        "a start after compaction": lambda: hook("SessionStart", "Today is", source="compact"),
        PROMPTS[0]: lambda: prompt("thanks, now write a function that sorts the list", ""),
        PROMPTS[1]: lambda: prompt(f"write a job that vacuums the ledger for {common}", "Stop the daemon"),
        PROMPTS[2]: lambda: prompt(f"帮我向港务局要潮汐表，{common_chinese}", "申请"),
        LOG: lambda: prompt(f"does the crane need greasing before a regatta?\n{log}", "lanolin"),
        "before an edit": lambda: hook("PreToolUse", "", **tool("Edit", "main.py")),
        "after reading a file": lambda: hook("PostToolUse", "fathoms", **tool("Read", "tides.py")),
        "a prompt, after a new task": lambda: after_a_change(
            lambda: prompt("ok", "task"), ".ofttold/memory.md", "- [ ] task"
        ),
        "a start, after a diary's edit": lambda: after_a_change(
            start, f".ofttold/diary/journal/{TODAY}.md", "Done"
        ),
        "a start, after an entry's edit": lambda: after_a_change(
            start, "memory/facts/entry-0.md", "Still so"
        ),
    }
    # The nudge would be one prompt that is not silent.
    (root / ".memo.toml").write_text('include = ["notes.md"]\n[inject]\nnudge = false\n')
    (root / "notes.md").write_text(f"{NOTES}- Grease the crane with lanolin before a regatta.\n", "utf-8")
    indexing = timed([program, "recall", "--root", str(root), "vacuum the ledger"], {}, "daemon")
    rows = [[case() for case in cases.values()] for _ in range(rounds)]
    medians = dict(zip(cases, map(statistics.median, zip(*rows, strict=True)), strict=True))
    return medians | {"building the index, once": indexing}


def main(rounds=21, scale=1):
    with tempfile.TemporaryDirectory() as home:
        root = Path(home, "project").resolve()
        medians = measure(root, rounds, write_workspace(root, scale))
    print(
        f"{DIARIES * scale:,} diaries, {ENTRIES * scale:,} entries and a handbook; the median of {rounds} runs"
    )
    for name, median in medians.items():
        print(f"{name:<40}{median:7.0f} ms{median / medians[BARE]:7.1f} ×")
    is_slow = any(medians[name] > limits[scale > 1] * medians[BARE] for name, limits in LIMITS.items())
    return int(is_slow or medians[LOG] > LOG_LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
