"""Opens the teacher's browser for `serve --open`."""

import os
import subprocess
import sys
import threading

OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"


def open_at(url: str) -> None:
    """From a process of its own: `webbrowser` may wait for the browser, which must also outlive Ctrl-C."""
    opener = subprocess.Popen(
        [sys.executable, "-I", "-c", OPEN, url],
        env=os.environ | {"TERM": ""},  # or a browser for terminals would be tried, with none to draw in
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, for Windows
    )

    def report_failure() -> None:
        if opener.wait():
            print(f"No browser could be opened. Go to {url}", flush=True)

    threading.Thread(target=report_failure, daemon=True).start()
