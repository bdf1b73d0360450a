import os

from django.core.wsgi import get_wsgi_application

from rpgsite.lanes import in_lanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgsite.settings")
application = get_wsgi_application()
served = in_lanes(application)  # what `serve` runs
