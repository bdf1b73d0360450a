from django.urls import path

from game.upkeep.views import health, network, owner

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("teach/site/", owner.site_page, name="site"),
    path("teach/site/backup.sqlite3", owner.download_backup, name="site_backup"),
    path("teach/site/network/", network.switch_network, name="site_network"),
    path("teach/site/strangers/", network.switch_strangers, name="site_strangers"),
]
