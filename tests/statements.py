from contextlib import contextmanager

from django.db import connection


@contextmanager
def statements_run():
    """Django's own list would also hold each prepared query as it is compiled, though it is not run then."""
    run = []

    def note(execute, sql, *arguments):
        result = execute(sql, *arguments)
        run.append(sql)
        return result

    with connection.execute_wrapper(note):
        yield run
