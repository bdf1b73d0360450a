"""Opens the teacher's browser for `serve --open`."""

import os
import subprocess
import sys
import threading

OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"


def open_at(url: str) -> None:
    """Uses a separate process, because `webbrowser` may block, and the browser must survive Ctrl-C."""
    opener = subprocess.Popen(
        [sys.executable, "-I", "-c", OPEN, url],
        env=os.environ | {"TERM": ""},  # stops `webbrowser` from trying a text-mode browser
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows' `start_new_session`
    )

    def report_failure() -> None:
        if opener.wait():
            print(f"No browser could be opened. Go to {url}", flush=True)

    threading.Thread(target=report_failure, daemon=True).start()
