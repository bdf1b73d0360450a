"""The package, installed outside the checkout. Its dependencies are this Python's, so no network is needed."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from benchmarks.servers import Server
from rpgsite import bootstrap
from tests.servers import signed_up


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def wheel(source):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
    return str(next((source / "dist").glob("*.whl")))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    run("git", *(part for each in settings for part in ("-c", each)), "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
@pytest.mark.slow
def test_rpgsite_serves_from_an_installed_package(package, site, tmp_path):
    source, target = tmp_path / "source", tmp_path / "target"
    for name in ("rpgsite", "game", "templates"):
        shutil.copytree(bootstrap.CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(bootstrap.CHECKOUT / name, source)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", str(target), package(source), cwd=tmp_path)
    (metadata,) = target.glob("*.dist-info/METADATA")
    assert "License-Expression: MIT" in metadata.read_text(encoding="utf-8")
    assert "the Chalk & Dagger contributors" in (metadata.parent / "licenses" / "LICENSE").read_text(encoding="utf-8")
    shutil.move(source, tmp_path / "out of the way")
    site.sql("UPDATE game_world SET slug = 'old', built_in = '' WHERE slug = 'wilds'")  # so it must be read afresh

    command = [shutil.which("rpgsite", path=target / "bin"), "serve", "--workers", "1"]
    with Server(command, site.environment | {"PYTHONPATH": str(target)}, tmp_path) as server:
        ann = signed_up(server)
        page = ann.start("wilds").choose("search")
        files = set(re.findall(r'"(/static/[^"#]+)', page.html))
        assert {ann.get(file).status for file in files} == {200}
        assert len(files) >= 6
        assert "Dein" in ann.get(page.url, {"Accept-Language": "de"}).html
        ann.log_in("Head")
        assert "data-samples" in ann.get("/admin/game/world/2/balance/").html


def test_every_requirement_has_a_range_that_the_bootstrap_can_read():
    project = tomllib.loads((bootstrap.CHECKOUT / "pyproject.toml").read_text())["project"]
    for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
        assert all(map(bootstrap.REQUIREMENT.fullmatch, requirements))


@pytest.mark.parametrize(
    ("requirement", "installed"),
    [
        ("django>=5.2,<5.3", True),
        ("django>=5.10,<6", False),
        ("django>=4,<5.2", False),
        ("nonesuch>=1,<2", False),
        ("nonesuch>=1,<2; python_version < '3.11'", True),
        ("nonesuch>=1,<2; python_version < '3.100'", False),
    ],
)
def test_the_bootstrap_notices_what_is_missing(requirement, installed):
    assert bootstrap.is_installed(requirement) == installed
