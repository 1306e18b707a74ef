import json

from tests.agents.support import Conversation, cli


def test_doctor_reports_memory_settings_hosts_and_cost(harbor):
    harbor.write(".memo.toml", "[notebook]\nanchorCap = 3\nanchorCup = 4\n")
    cli(harbor, "setup", "codex")
    before = harbor.files()
    report = json.loads(cli(harbor, "doctor", "--json").output)
    assert {found["layout"]: found["path"] for found in report["memory"]} == {
        "handbook": str(harbor.root),
        "notebook": str(harbor.root / ".ofttold"),
        "store": str(harbor.root / "memory"),
    }
    assert report["settings"] == {"notebook.anchorCap": 3} and "anchorCup" in report["problems"][0]
    assert [(host["host"], host["scope"], host["problems"]) for host in report["hosts"]] == [
        ("codex", "personal", [])
    ]
    assert "No calls are logged" in cli(harbor, "stats").output and harbor.files() == before
    assert report["cost"]["payloadBytes"] == len(Conversation(harbor).start().encode())
    total = report["cost"]["payloadTokens"] + report["cost"]["toolTokens"]
    text = cli(harbor, "doctor").output
    assert f"about {total:,} tokens" in text and "gemini       not set up" in text


def test_doctor_names_what_is_wrong_with_a_host(harbor):
    cli(harbor, "setup", "cursor", "--shared")
    harbor.replace(".cursor/mcp.json", '"memo-lsp"', '"/gone/memo-lsp"')
    (harbor.root / ".cursor/hooks.json").unlink()
    harbor.write(".gemini/settings.json", "{")
    cli(harbor, "setup", "dsh")
    text = cli(harbor, "doctor").output
    for told in ("/gone/memo-lsp, which is not there", "lacks our hooks", "Cannot use", "The hooks are off"):
        assert told in text
    assert "needs `memo-lsp setup cursor`" in text


def test_doctor_in_an_empty_project_says_how_to_start(project):
    result = cli(project, "doctor")
    assert result.exit_code == 0 and "memo-lsp init notebook" in result.output


def test_stats_counts_calls_and_what_they_saved(harbor):
    reads = [harbor.call("memo/quick", topic="ports") for _ in range(2)]
    refusal = harbor.refused("memo/section", section="no such thing")
    report = json.loads(cli(harbor, "stats", "--json", "--days", "1").output)
    saved = round(100 * (1 - reads[0]["chars"] / len(harbor.read("MEMO.md"))))
    assert (report["calls"], report["errors"], report["savedPct"]) == (3, 1, saved)
    assert report["chars"] == 2 * reads[0]["chars"] + len(refusal.message)
    assert list(report["byTool"]) == ["memo_quick", "memo_section"]
    row = next(line for line in cli(harbor, "stats").output.splitlines() if line.startswith("memo_quick"))
    assert row.split()[1:] == [
        "2",
        "0",
        f"{2 * reads[0]['chars']:,}",
        f"{2 * reads[0]['tokens']:,}",
        f"{saved}%",
    ]
