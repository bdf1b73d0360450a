"""The compose files, as Docker Compose reads them. No engine is needed for that."""

import json
import re
import shutil
import subprocess

import pytest

from rpgsite.bootstrap import CHECKOUT
from tests.deploy.programs import program

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

DOMAIN = "DOMAIN=game.school.example\n"


@pytest.fixture
def read(tmp_path):
    shutil.copy(CHECKOUT / "compose.yaml", tmp_path)
    shutil.copytree(CHECKOUT / "deploy", tmp_path / "deploy")

    def config(settings):
        (tmp_path / ".env").write_text(settings)
        command = [program("docker-compose"), "config", "--format", "json"]
        result = subprocess.run(command, cwd=tmp_path, env={}, capture_output=True, text=True)
        return result.stderr or json.loads(result.stdout)["services"]

    return config


def test_the_domain_is_all_that_must_be_set(read):
    game, caddy = map(read(DOMAIN + "RPGSITE_TIME_ZONE=Europe/Madrid").get, ("game", "caddy"))
    wanted = {"RPGSITE_URL": "https://game.school.example", "RPGSITE_TRUST_PROXY": "1"}
    assert (wanted | {"RPGSITE_TIME_ZONE": "Europe/Madrid"}).items() <= game["environment"].items()
    assert caddy["environment"] == {"DOMAIN": "game.school.example", "GAME": "game:8000"}
    assert ("ports" in game, [each["target"] for each in game["volumes"]]) == (False, ["/data"])
    assert "Put DOMAIN=" in read("")


def test_postgresql_is_one_more_file_in_the_version_that_the_image_can_back_up(read):
    (line,) = re.findall("COMPOSE_FILE=.*", (CHECKOUT / "deploy" / "compose.postgres.yaml").read_text())
    game, postgres = map(read(DOMAIN + line).get, ("game", "postgres"))
    assert {each["target"] for each in game["volumes"]} == {"/data", game["environment"]["PGHOST"]}
    assert (postgres["network_mode"], game["environment"]["DATABASE_URL"]) == ("none", "postgres:///game")
    assert f"postgresql-client-{postgres['image'].rpartition(':')[2]} " in (CHECKOUT / "Containerfile").read_text()
