import json
import os
import subprocess
import sys

import pytest

from memo_lsp.agents.setup.program import is_ours, shell_command, this_program
from memo_lsp.index.refusal import Refusal


@pytest.mark.skipif(os.name == "nt", reason="uses sh")
@pytest.mark.parametrize("word", ["two words", "it's", "$(echo no)`echo no`;&", "记忆", 'a"b\\'])
def test_any_word_reaches_the_program_as_it_is(word):
    line = shell_command([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", word])
    assert json.loads(subprocess.check_output(line, shell=True)) == [word]


@pytest.mark.parametrize(
    ("program", "line"),
    [
        (r"C:\Tools\memo-lsp.exe", "C:/Tools/memo-lsp.exe hook"),
        (r"C:\Program Files\memo-lsp.EXE", "& 'C:/Program Files/memo-lsp.EXE' hook"),
        (r"C:\it's ’%x%;\memo-lsp.exe", "& 'C:/it''s ’’%x%;/memo-lsp.exe' hook"),
    ],
)
def test_windows_paths_are_quoted_for_powershell_only_where_they_must_be(program, line):
    assert shell_command([program, "hook"], windows=True) == line
    assert is_ours(line)


@pytest.mark.parametrize(
    "command", ["memo-lsp check --strict", "~/memo-lsp/scripts/hook.sh", "my-memo-lsp hook"]
)
def test_other_commands_are_not_taken_for_ours(command):
    assert not is_ours(command)


def test_a_path_that_hosts_would_expand_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(tmp_path))
    monkeypatch.setattr("sys.executable", "/opt/${HOME}/python")
    with pytest.raises(Refusal, match="PATH"):
        this_program()
