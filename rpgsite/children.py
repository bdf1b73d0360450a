"""The processes that `serve` starts. Each ends when `serve` closes its standard input, or is killed."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from game.jobs.processes import after


def start(module: str, *arguments: str, **environment: str) -> subprocess.Popen[bytes]:
    # The child gets exactly this process's import path, so it loads the same code from any working folder.
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | environment)


def tell_to_stop(child: subprocess.Popen[bytes]) -> None:
    assert child.stdin, "`start` gives each a pipe"
    child.stdin.close()


def end(child: subprocess.Popen[bytes], patience: float = 0) -> None:
    """Asks the child to stop, and kills it if it is still running after `patience` seconds."""
    tell_to_stop(child)
    with suppress(subprocess.TimeoutExpired):
        child.wait(patience)
    child.kill()
    child.wait()


def when_told_to_stop(stop: Callable[[], object]) -> None:
    """Call this in the child. It avoids `sys.stdin.read`, whose lock would block a forked worker."""
    after(lambda: os.read(0, 1), stop)
