"""The process that does the jobs that are due, and then ends. `serve` starts it."""

import logging
import os
import signal
import sys

import django
import psutil

from rpgsite import children

STOPPING = "--stopping"  # passed to this process when `serve` is shutting down


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # die quietly on Ctrl-C: every job is safe to interrupt
    children.when_told_to_stop(lambda: os._exit(1))
    django.setup()
    from django.db import Error

    from game.upkeep.daily_jobs import do_before_stopping, do_what_is_due

    try:
        went_well = do_before_stopping() if STOPPING in sys.argv else do_what_is_due(_lower_priority)
        sys.exit(0 if went_well else 1)
    except Error as error:
        logging.error("The backup and the daily jobs cannot use the database: %s", error)
        sys.exit(1)


def _lower_priority() -> None:
    """Lowers our priority for good. Call it after the heavy writes, or they would hold the write lock for longer."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


if __name__ == "__main__":
    main()
