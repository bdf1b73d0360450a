#!/usr/bin/env python3
"""Run a Chalk & Dagger command, first installing whatever it needs."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - an old Python must get a message, not a traceback
        sys.exit("Chalk & Dagger needs Python 3.11 or newer. This is " + sys.version.split()[0] + ".")

    from rpgsite.bootstrap import ensure_dependencies

    ensure_dependencies(sys.argv)

    from rpgsite.cli import main

    main()
