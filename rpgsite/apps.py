from django.apps import AppConfig

from rpgsite import data_folder


class SiteConfig(AppConfig):
    name = "rpgsite"

    def ready(self) -> None:
        data_folder.set_up()
