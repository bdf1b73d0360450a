import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    """Stands between two programs, so that a test can cut the line."""

    def __init__(self, address):
        self.address, self.is_up, self.sockets = address, True, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        while True:
            near = self.listener.accept()[0]
            far = socket.socket()
            if not self.is_up or far.connect_ex(self.address):
                near.close()
                far.close()
                continue
            self.sockets += [near, far]
            for ends in ((near, far), (far, near)):
                threading.Thread(target=self.pump, args=ends, daemon=True).start()

    def pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    @contextmanager
    def cut(self):
        self.is_up = False
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        yield
        self.is_up = True


class AnswerLoser(Relay):
    """Once `armed` is set, the next post is carried out and its answer lost, as if its server had died just then."""

    def __init__(self, server, armed):
        self.armed, self.doomed = armed, None
        super().__init__(("127.0.0.1", server.port))

    def pump(self, source, sink):
        with suppress(OSError):
            opening = source.recv(4, socket.MSG_PEEK)
            if opening == b"POST" and self.armed.is_set():
                self.armed.clear()
                self.doomed = source
            if sink is self.doomed:
                sink.shutdown(socket.SHUT_RDWR)
        super().pump(source, sink)


def relay_to_database(site):
    """The relay, and a DATABASE_URL that leads through it."""
    url = urlsplit(site.environment["DATABASE_URL"])
    relay = Relay((url.hostname, url.port or 5432))
    return relay, url._replace(netloc=f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{relay.port}").geturl()
