import sys

from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

from rpgsite import server

application = get_wsgi_application()

if __name__ == "__main__":
    call_command("migrate", run_syncdb=True, verbosity=0)
    connections.close_all()
    server.serve("benchmarks.yardstick.serve:application", "127.0.0.1", int(sys.argv[-1]), workers=2, wsgi_threads=2)
