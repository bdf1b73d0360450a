"""The real settings, in a data folder of the tests' own."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="rpgsite-tests-", ignore_cleanup_errors=True)
os.environ["RPGSITE_DATA_DIR"] = _folder.name
os.environ["RPGSITE_TIME_ZONE"] = "UTC"

from rpgsite.settings import *  # noqa: E402, F403
from rpgsite.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: in memory, every thread would share one connection.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
WHITENOISE_AUTOREFRESH = True  # or every test client would list the static files first
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the tests of real servers use Argon2
