import subprocess
import sys
from pathlib import Path

from model.files.lock import Lock

HOLDER = """
import os, pathlib, sys
from model.files.lock import Lock

print(Lock(pathlib.Path(sys.argv[1])).take(), flush=True)
sys.stdin.read()
os._exit(1)
"""


def test_a_lock_lasts_exactly_as_long_as_its_process(tmp_path):
    lock, command = Lock(tmp_path / "a.lock"), [sys.executable, "-c", HOLDER, tmp_path / "a.lock"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], text=True, **pipes) as holder:
        assert holder.stdout.readline() == "True\n"
        assert not lock.take()
    assert (tmp_path / "a.lock").exists()
    assert lock.take()
    assert not Lock(tmp_path / "a.lock").take()
    lock.release()
    assert list(tmp_path.iterdir()) == []
