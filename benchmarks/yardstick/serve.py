import sys

from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

from rpgsite import server

application = get_wsgi_application()

if __name__ == "__main__":
    call_command("migrate", run_syncdb=True, verbosity=0)
    connections.close_all()
    target, port = "benchmarks.yardstick.serve:application", int(sys.argv[-1])
    server.load(target)
    server.configured(target, "127.0.0.1", port, workers=2, wsgi_threads=2).serve()
