"""What `memo-lsp hook` adds to a prompt, against starting Python at all.

`python benchmarks/hook.py [ROUNDS]` exits 1 if, with nothing changed, it takes more than 8 times as long.
"""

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

from workspaces import DIARIES, ENTRIES, NOW, write_workspace

LIMIT = 8
BARE, UNCHANGED = "python -c pass", "a prompt, nothing changed"


def measure(root, rounds):
    """Milliseconds for each case. They take turns, so that a busy machine slows all alike."""
    # The platform's own folders, as a user has them, but under a home that is thrown away.
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(("MEMO_LSP", "XDG_", "DSH_"))
    }
    env |= {"HOME": str(root.parent), "MEMO_LSP_NOW": NOW, "PYTHONDONTWRITEBYTECODE": ""}
    if os.name == "nt":
        env["MEMO_LSP_HOME"] = str(root.parent)
    program = shutil.which("memo-lsp", path=sysconfig.get_path("scripts"))

    def timed(command, event, says_something):
        started = time.perf_counter()
        done = subprocess.run(
            command, input=json.dumps(event).encode(), env=env, capture_output=True, check=True
        )
        assert bool(done.stdout) == says_something and not done.stderr, done
        return (time.perf_counter() - started) * 1000

    def hook(name, says_something, **fields):
        event = {"hook_event_name": name, "session_id": "bench", "cwd": str(root), **fields}
        return timed([program, "hook", "--host", "claude-code"], event, says_something)

    def after_a_change():
        notes = root / ".ofttold/memory.md"
        notes.write_bytes(notes.read_bytes() + f"- [ ] task {time.time_ns()}\n".encode())
        return hook("UserPromptSubmit", True)

    edit = {"tool_name": "Edit", "tool_input": {"file_path": str(root / "main.py")}}
    cases = {
        BARE: lambda: timed([sys.executable, "-c", "pass"], {}, False),
        "a conversation's start": lambda: hook("SessionStart", True, source="startup"),
        UNCHANGED: lambda: hook("UserPromptSubmit", False),
        "an edit of other files": lambda: hook("PreToolUse", False, **edit),
        "a prompt, after a change": after_a_change,
    }
    (root / ".memo.toml").write_text("[inject]\nnudge = false\n")  # it would be one prompt that is not silent
    rows = [[case() for case in cases.values()] for _ in range(rounds)]
    return dict(zip(cases, map(statistics.median, zip(*rows, strict=True)), strict=True))


def main(rounds):
    with tempfile.TemporaryDirectory() as home:
        root = Path(home, "project").resolve()
        write_workspace(root)
        medians = measure(root, rounds)
    print(f"{DIARIES:,} diaries, {ENTRIES} entries and a handbook; the median of {rounds} runs")
    for name, median in medians.items():
        print(f"{name:<28}{median:7.0f} ms{median / medians[BARE]:7.1f} ×")
    return int(medians[UNCHANGED] > LIMIT * medians[BARE])


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 21))
