"""The entry point behind both `manage.py` and the installed `rpgsite` command."""

import io
import os
import subprocess
import sys

from game.errors import SetupError
from rpgsite import __version__
from rpgsite.bootstrap import CHECKOUT

# These work on a new machine before `serve` has ever run.
COMMANDS_THAT_PREPARE_THE_SITE = {
    "createsuperuser",
    "changepassword",
    "unlock",
    "prune",
    "simulate",
    "import_sheet",
    "export_sheet",
    "import_world",
    "export_world",
    "export_pupil",
}


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal or pipe can take every name
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command == "version" or "--version" in sys.argv:  # Django would print its own version
        print(f"Chalk & Dagger {__version__}")
        return
    if command == "test":
        sys.exit(run_tests(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgsite.settings")
    try:
        run_django(command)
    except SetupError as error:
        sys.exit(str(error))


def run_django(command: str) -> None:
    import django
    from django.core.management import execute_from_command_line, load_command_class

    if command == "serve":  # which loads the game only in the processes that it starts
        load_command_class("game", "serve").run_from_argv(sys.argv)
        return
    if command in COMMANDS_THAT_PREPARE_THE_SITE and not {"-h", "--help"} & set(sys.argv):
        django.setup()
        from game.upkeep.prepare import prepare_site

        prepare_site()
    execute_from_command_line(sys.argv)


def run_tests(arguments: list[str]) -> int:
    """Start pytest before Django loads. The tests' settings make a data folder of their own."""
    if not (CHECKOUT / "manage.py").exists():
        sys.exit("The tests are not part of the installed package. Run `python3 manage.py test` in a clone.")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("RPGSITE_")}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    pytest = [sys.executable, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    return subprocess.call([*pytest, *arguments], cwd=CHECKOUT, env=environment)
