"""The built-in worlds, read from the data files beside this one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def difficulties() -> dict[str, dict[str, int]]:
    return read("difficulties")
