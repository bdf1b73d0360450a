"""Runs a study in a process of its own, at low priority.

In the server's process it would hold Python's lock against pupils' turns, and could not be stopped.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

SECONDS = 1.8
GRACE_SECONDS = 0.7  # after which the process is ended, whatever it is doing

# A worker has two threads for pages. While one waits here, the other must stay free for pupils.
_one_at_a_time = threading.Lock()


class Busy(Exception):
    pass


def run_study(name: str, versions: dict[str, Any]) -> dict[str, Any]:
    if not _one_at_a_time.acquire(blocking=False):
        raise Busy
    try:
        deadline = time.time() + SECONDS
        finished = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps((name, versions, deadline)),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            timeout=deadline + GRACE_SECONDS - time.time(),
            check=True,
        )
        return pickle.loads(finished.stdout)  # our own child's words
    except subprocess.TimeoutExpired:
        return {"samples": 0}
    finally:
        _one_at_a_time.release()


def main() -> None:
    import django
    from django.conf import settings

    if hasattr(os, "nice"):
        os.nice(5)
    apps = ["django.contrib.contenttypes", "django.contrib.auth", "game"]
    settings.configure(INSTALLED_APPS=apps, USE_I18N=False)  # no database, so nothing can be saved
    django.setup()
    from game.balance import studies

    name, versions, deadline = pickle.load(sys.stdin.buffer)
    pickle.dump(getattr(studies, name)(versions, deadline), sys.stdout.buffer)


if __name__ == "__main__":
    main()
