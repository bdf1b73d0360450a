"""The process that does the jobs that are due, and then ends. `serve` starts it."""

import logging
import os
import signal
import sys

import django
import psutil

from rpgsite import children

STOPPING = "--stopping"  # its argument, when `serve` is about to end


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is meant for `serve`, and every job can stop anywhere
    children.when_told_to_stop(lambda: os._exit(1))
    django.setup()
    from django.db import Error

    from game.upkeep.daily_jobs import do_before_stopping, do_what_is_due

    try:
        went_well = do_before_stopping() if STOPPING in sys.argv else do_what_is_due(_give_way)
        sys.exit(0 if went_well else 1)
    except Error as error:
        logging.error("The backup and the daily jobs cannot use the database: %s", error)
        sys.exit(1)


def _give_way() -> None:
    """It cannot be undone, and a job that writes would then wait for a core with the write lock in hand."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


if __name__ == "__main__":
    main()
