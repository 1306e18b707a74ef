import subprocess
import sys

from tests.support import REPOSITORY


def run_example(project, question):
    command = [sys.executable, "-X", "utf8", REPOSITORY / "examples/lsp_client.py", project.root, question]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def test_it_prints_the_baseline_the_best_section_and_no_delta(harbor):
    result = run_example(harbor, "database port")
    assert (result.returncode, result.stderr) == (0, "")
    best = harbor.call("memo/search", query="database port")["hits"][0]["id"]
    assert result.stdout.startswith(harbor.call("memo/inject")["text"])
    assert harbor.call("memo/section", section=best)["text"] in result.stdout
    assert "Next turn: none" in result.stdout


def test_it_passes_on_a_refusal(project):
    result = run_example(project, "anything")
    assert result.returncode == 1 and "memo-lsp init" in result.stderr
