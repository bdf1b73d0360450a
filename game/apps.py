from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig
from django.core.signals import request_finished
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from game.db import checkpoints, sequences
from game.upkeep import sharing


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Chalk & Dagger"

    def ready(self) -> None:
        connection_created.connect(checkpoints.on_connection)
        connection_created.connect(sharing.on_connection)
        request_finished.connect(checkpoints.checkpoint_if_due)
        post_migrate.connect(sequences.reserve_used_ids, sender=self)
        # Encounters and their words register themselves, so a new file needs no mention anywhere else.
        for package in ("game.rules", "game.words"):
            for module in iter_modules(import_module(package).__path__):
                import_module(f"{package}.{module.name}")
