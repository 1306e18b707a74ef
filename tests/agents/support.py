"""Ways to come at a project as an agent host does."""

import contextlib
import json
import os
import sys

from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from memo_lsp.cli.main import commands

#: Where `memo-lsp setup` puts each host's hooks by default: in the project or, for the last, at home.
FILES = {
    "claude-code": ".claude/settings.local.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "dsh": ".dsh/memo-lsp-hooks.json",
}


def cli(project, *arguments):
    """A command run in the project's folder, in this process."""
    with contextlib.chdir(project.root):
        return CliRunner().invoke(commands, arguments, catch_exceptions=False)


def files_under(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


def mcp_client(folder, *options, command=(sys.executable, "-m", "memo_lsp", "mcp"), **settings):
    """The SDK's own client, on a server process started in `folder`."""
    program, *arguments = *command, *options
    server = StdioServerParameters(command=program, args=arguments, cwd=folder, env=dict(os.environ))
    return Client(server, **settings)


def text_of(result):
    (content,) = result.content
    return content.text


def context_of(stdout):
    """What a hook's output adds for the model, if anything."""
    reply = json.loads(stdout or "{}")
    return reply.get("additional_context") or reply.get("hookSpecificOutput", {}).get("additionalContext", "")
