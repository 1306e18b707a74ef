import subprocess
import sys

import pytest

from tests.support import REPOSITORY, need_program


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_worn_server_answers_as_a_fresh_one_does():
    need_program("git")
    command = [sys.executable, REPOSITORY / "benchmarks" / "soak.py", "--steps", "300"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert "check_out" in done.stdout
    assert done.stdout.count("buffers, 0 of") == 2
