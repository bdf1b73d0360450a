from django.apps import AppConfig
from django.core.signals import request_finished
from django.db.backends.signals import connection_created

from game.upkeep import checkpoints


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Chalk & Dagger"

    def ready(self) -> None:
        connection_created.connect(checkpoints.on_connection)
        request_finished.connect(checkpoints.checkpoint_if_due)
