import json

import pytest
from click.testing import CliRunner

from memo_lsp.cli.main import commands


class Mem:
    def __call__(self, *arguments, exits=0):
        result = CliRunner().invoke(commands, ["mem", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)


@pytest.fixture
def mem(project, monkeypatch):
    """`memo-lsp mem`, run in the project's folder."""
    monkeypatch.chdir(project.root)
    monkeypatch.delenv("DSH_MEMORY_WORKSPACE", raising=False)
    return Mem()
