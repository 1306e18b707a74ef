"""The hosts' own programs, talking to a scripted model. Opt in with MEMO_LSP_REAL_HOSTS=1.

Each runs with an empty home folder and approves its own tool calls, so run this with no network.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from memo_lsp.agents.setup.dsh_patch import HOOK_BRIDGE
from tests.agents.real_hosts.scripted_model import scripted_model
from tests.support import COMMAND, Project

NOTE = "Gulls nest on berth nine"
SKILL = r"How to keep this project's memory|memo-lsp/SKILL\.md"
BASELINE = "Today is "


@pytest.fixture
def model():
    with scripted_model() as server:
        yield server


@pytest.fixture
def run(harbor, isolated, monkeypatch):
    """Runs a host in the project, with none of this process's environment but PATH."""
    for name in ("MEMO_LSP_HOME", "MEMO_LSP_NOW"):  # not every host passes them on to an MCP server
        monkeypatch.delenv(name)
    subprocess.run(["git", "init", "-q"], cwd=harbor.root, check=True)

    def run(*command, **variables):
        if not shutil.which(command[0]):
            pytest.skip(f"{command[0]} is not installed")
        env = {"HOME": str(isolated), "PATH": os.environ["PATH"], **variables}
        done = subprocess.run(
            command,
            cwd=harbor.root,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert done.returncode == 0, done.stderr

    return run


def save(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content if isinstance(content, str) else json.dumps(content))


def call(name, **arguments):
    return {"name": name, "arguments": arguments}


def writes(harbor, tool):
    """One write that is to be denied, and one that is to bring findings."""
    paths = ("memory/facts/sneaked.md", "memory/inbox/bare.md")
    return [call(tool, file_path=str(harbor.root / path), content="No front matter.\n") for path in paths]


def assert_wired(harbor, model):
    first, last = model.shown[0], model.shown[-1]
    assert first.count(BASELINE) == 1 and re.search(SKILL, first)
    assert NOTE in harbor.read(".ofttold/memory.md")
    assert "Only a person changes" in last and "memory/facts/sneaked.md" not in harbor.files()
    assert "no-front-matter" in last
    assert last.count(BASELINE) == 1


@pytest.mark.parametrize("scope", [[], ["--shared"], ["--user"]], ids=str)
def test_claude_code(harbor, model, run, scope):
    def claude(*arguments):
        variables = {
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_API_KEY": "mock",
            "ENABLE_TOOL_SEARCH": "false",
        }
        options = ["--permission-mode", "acceptEdits", "--allowedTools", "mcp__memo", "-p"]
        run("claude", *options, *arguments, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1", **variables)

    harbor.run("setup", "claude-code", *scope, check=True)
    model.script += [*writes(harbor, "Write"), call("mcp__memo__remember_note", text=NOTE)]
    claude("hello")
    assert_wired(harbor, model)
    harbor.call("memo/rememberNote", text="Fog closes the north route")
    claude("--continue", "and now?")
    assert model.shown[-1].count("Fog closes the north route") and model.shown[-1].count(BASELINE) == 1
    claude("--continue", "/compact")
    claude("--continue", "still there?")
    assert "and now?" not in model.shown[-1] and NOTE in model.shown[-1] and BASELINE in model.shown[-1]


def test_codex(harbor, isolated, model, run):
    provider = f'name = "mock"\nbase_url = "{model.url}/v1"\nwire_api = "responses"\n'
    save(
        isolated / ".codex/config.toml",
        f'model = "gpt-5.5"\nmodel_provider = "mock"\n[model_providers.mock]\n{provider}'
        f'[projects."{harbor.root}"]\ntrust_level = "trusted"\n',
    )
    harbor.run("setup", "codex", check=True)
    for write in writes(harbor, "apply_patch"):
        patch = f"*** Begin Patch\n*** Add File: {write['arguments']['file_path']}\n+Bare.\n*** End Patch\n"
        model.script.append({**write, "arguments": patch})
    model.script.append({**call("remember_note", text=NOTE), "namespace": "mcp__memo"})
    options = ["--dangerously-bypass-hook-trust", "--sandbox", "workspace-write"]
    run("codex", "exec", *options, "-c", "mcp_servers.memo.required=true", "hello")
    assert_wired(harbor, model)


def test_gemini(harbor, isolated, model, run):
    def gemini(*arguments):
        variables = {"GEMINI_API_KEY": "mock", "GOOGLE_GEMINI_BASE_URL": model.url}
        run(
            "gemini",
            "-m",
            "gemini-2.5-flash",
            "--yolo",
            *arguments,
            GEMINI_CLI_TRUST_WORKSPACE="true",
            **variables,
        )

    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
    }
    save(isolated / ".gemini/settings.json", settings)
    harbor.run("setup", "gemini", check=True)
    model.script += [*writes(harbor, "write_file"), call("mcp_memo_remember_note", text=NOTE)]
    gemini("-p", "hello")
    assert_wired(harbor, model)
    gemini("--resume", "latest", "-p", "still there?")
    assert model.shown[-1].count(BASELINE) == 1


def test_deepseek_harness(harbor, isolated, model, run, tmp_path):
    def dsh():
        variables = {
            "DEEPSEEK_API_KEY": "mock",
            "DEEPSEEK_BASE_URL": model.url,
            "DSH_TELEMETRY_DISABLED": "1",
        }
        run("dsh", "--profile", "headless", "hello", **variables)

    profile = isolated / ".dsh/profiles/headless"
    profile.mkdir(parents=True)
    harbor.run("setup", "dsh", check=True)
    dsh()
    assert "mcp__memo__memo_search" in model.shown.pop(), "it starts without the bridge, and has the tools"

    # In place of `dsh plugin add`, which needs the network: the bridge is installed beside dsh.
    installed = Path(shutil.which("dsh")).resolve().parents[3] / HOOK_BRIDGE
    (profile / "node_modules" / HOOK_BRIDGE).parent.mkdir(parents=True)
    (profile / "node_modules" / HOOK_BRIDGE).symlink_to(installed)
    harbor.run("setup", "dsh", check=True)
    other = Project(tmp_path / "other")
    other.call("memo.init", layout="notebook")
    notes = [
        call("mcp__memo__remember_note", text=NOTE, root=str(project.root)) for project in (other, harbor)
    ]
    model.script += writes(harbor, "write") + notes
    dsh()
    assert_wired(harbor, model)
    assert NOTE not in other.read(".ofttold/memory.md")


def test_opencode(harbor, model, run):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{model.url}/v1"},
        "models": {"m": {}},
    }
    settings = {
        "model": "mock/m",
        "enabled_providers": ["mock"],
        "provider": {"mock": provider},
        "share": "disabled",
    }
    save(
        harbor.root / "opencode.json",
        {**settings, "mcp": {"memo": {"type": "local", "command": [*COMMAND, "mcp"]}}},
    )
    model.script += [call("memo_remember_note", text=NOTE), call("memo_memo_inject")]
    quiet = {f"OPENCODE_DISABLE_{part}": "1" for part in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS")}
    run("opencode", "run", "hello", OPENCODE_PURE="1", **quiet)
    assert NOTE in harbor.read(".ofttold/memory.md") and BASELINE in model.shown[-1]
