"""The image, built and run by buildah on a base from debootstrap, since no registry or engine is needed for that."""

import json
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest

from benchmarks.servers import Server
from rpgsite.bootstrap import CHECKOUT
from tests.deploy.programs import program
from tests.factories import PASSWORD
from tests.servers import signed_up

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

USER = 10001
A_LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("game", "{last}")]
    operations = [migrations.RunSQL("UPDATE game_player SET name = 'Spoilt'")]
"""


class Buildah:
    def __init__(self, folder):
        self.folder, self.data = folder, folder / "data"
        self.command = [program("buildah"), "--root", f"{folder}/store", "--runroot", f"{folder}/run"]
        self.environment = os.environ | {"BUILDAH_ISOLATION": "chroot"}
        self.data.mkdir(0o700)
        os.chown(self.data, USER, USER)

    def __call__(self, *arguments):
        done = subprocess.run(
            [*self.command, *map(str, arguments)], env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout.strip()

    def make_base(self):
        (release,) = re.findall(r"debian:(\w+)-slim", (CHECKOUT / "Containerfile").read_text())
        root = self.folder / "base"
        subprocess.run([program("debootstrap"), "--variant=minbase", release, root], check=True, capture_output=True)
        shutil.copy(ssl.get_default_verify_paths().cafile, root / "etc/trusted.pem")  # a school's filter has its own
        container = self("from", "scratch")
        self("add", container, root, "/")
        self("config", "--env", "PIP_CERT=/etc/trusted.pem", container)
        self("commit", "--rm", container, "localhost/base")

    def build(self, name, source):
        options = ["--format", "docker", "--build-arg", "BASE=localhost/base", "--tag", name]
        self("build", *options, "--file", source / "Containerfile", source)
        container = self("from", name)
        self("config", "--volume", "/data-", container)  # or buildah would put a volume of its own over the test's
        return container

    def run(self, container, *arguments):
        return ["run", "--volume", f"{self.data}:/data", container, "--", *arguments]


@pytest.fixture
def buildah(machines, tmp_path):
    yield (buildah := Buildah(tmp_path))
    buildah("rm", "--all")  # which unmounts them
    for name in ("store", "base"):  # they take gigabytes
        shutil.rmtree(tmp_path / name, ignore_errors=True)


class Container(Server):
    def __init__(self, buildah, container, config):
        command = [*config["Entrypoint"], *config["Cmd"]]
        settings = ["env", "RPGSITE_TRUST_PROXY=1", "RPGSITE_CLASSES_ONLY=0"]
        super().__init__([*buildah.command, *buildah.run(container, *settings, *command)], buildah.environment)

    def start(self):
        self.port, self.url = 8000, "http://127.0.0.1:8000"
        super().start()

    def arguments(self):
        return []

    def stop(self):
        """As an engine does, with SIGTERM to the first process."""
        next(each for each in self.family() if each.name() == "rpgsite").terminate()
        self.wait_until_all_have_gone()


def a_later_release(folder):
    shutil.copytree(CHECKOUT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "tests"))
    last = max(each.stem for each in folder.glob("game/migrations/0*.py"))
    (folder / "game/migrations/9999_later.py").write_text(A_LATER_MIGRATION.format(last=last))
    return folder


def test_it_serves_as_a_plain_user_is_updated_after_a_backup_and_goes_back(buildah, machines, tmp_path):
    buildah.make_base()
    old, new = buildah.build("old", CHECKOUT), buildah.build("new", a_later_release(tmp_path / "later"))
    config = json.loads(buildah("inspect", "--type", "image", "old"))["Docker"]["config"]
    health = buildah.run(old, *config["Healthcheck"]["Test"][1:])
    assert list(config["Volumes"]) == ["/data"]
    assert buildah(*buildah.run(old, "pg_dump", "--version")).startswith("pg_dump (PostgreSQL) 17")

    with machines[0].inside():
        with pytest.raises(AssertionError, match="Connection refused"):
            buildah(*health)
        with Container(buildah, old, config) as server:
            buildah(*health)
            (link,) = re.findall(r"/invite/\S+", server.output)
            ann = signed_up(server)
            head = type(ann)(server.url)
            head.sign_up("Head", PASSWORD, link)
            run = ann.start("road", name="Brave Otter").choose("north").url
            assert head.get("/admin/game/item/download/?world=town&format=xlsx").content[:2] == b"PK"
            programs = server.for_each(lambda each: (Path(each.exe()).name, each.uids().real))
            assert {user for name, user in programs if "python" in name} == {USER}
            server.stop()
        assert len(list(buildah.data.glob("backups/daily-*"))) == 1, server.output

        with Container(buildah, new, config) as server:
            assert "Spoilt" in ann.get(run + "status/").text
            (copy,) = re.findall(r"before-upgrade-\S+", server.output)
            server.stop()
        with pytest.raises(RuntimeError, match="from a newer release"):
            Container(buildah, old, config)

        buildah(*buildah.run(old, *config["Entrypoint"], "restore", copy, "--noinput"))
        with Container(buildah, old, config):
            assert ("Brave Otter" in ann.get(run + "status/").text, ann.get(run).turn) == (True, 1)
