from django.urls import path

from game.privacy.views import downloads, log, notice, unused_accounts

urlpatterns = [
    path("privacy/", notice.privacy_page, name="privacy"),
    path("accounts/data.zip", downloads.own_data, name="own_data"),
    path("teach/pupils/<id:account_id>/data.zip", downloads.pupils_data, name="pupil_data"),
    path("teach/site/contact/", notice.set_contact, name="site_contact"),
    path("teach/site/log/", log.log_page, name="site_log"),
    path("teach/site/unused/", unused_accounts.unused_page, name="site_unused"),
    path("teach/site/unused/rule/", unused_accounts.set_rule, name="site_unused_rule"),
]
