import os
import shutil

import pytest


def program(name):
    """On the PATH, or named by a variable such as DOCKER_COMPOSE."""
    return os.environ.get(name.upper().replace("-", "_")) or shutil.which(name) or pytest.skip(f"There is no {name}.")
