"""nginx on loopback, with the configuration in `deploy/`. The tests use this too."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from benchmarks.servers import Server, free_port
from rpgsite.bootstrap import CHECKOUT

PROGRAM = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
CONFIGURATION, UPSTREAM = CHECKOUT / "deploy" / "nginx.conf", "server 127.0.0.1:8000 fail_timeout=5s;"
HOST = "game.school.example"
# What the system's nginx.conf would do, but as one process that writes nowhere outside its folder.
AROUND_IT = """
daemon off;
master_process off;
pid nginx.pid;
worker_rlimit_nofile 8192;
events { worker_connections 4096; }
http {
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include game.conf;
}
"""


class Nginx(Server):
    """Only addresses and files' places are changed. `port` is a door without TLS beside `tls_port`, for the bots."""

    def __init__(self, folder: Path, upstream_ports: Sequence[int]) -> None:
        self.prefix, self.upstream_ports = folder, upstream_ports
        self.redirect_port, self.tls_port = free_port(), free_port()
        self.certificate = folder / "fullchain.pem"
        folder.mkdir()
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem"]
        names = ["-subj", f"/CN={HOST}", "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*request, *names, "-out", self.certificate], cwd=folder, check=True, capture_output=True)
        super().__init__([str(PROGRAM)], dict(os.environ))

    def arguments(self) -> list[str]:
        return ["-p", str(self.prefix), "-c", "nginx.conf", "-e", "stderr"]

    def start(self) -> None:
        (self.prefix / "nginx.conf").write_text(AROUND_IT)
        (self.prefix / "game.conf").write_text(self._on_loopback())
        super().start()

    @property
    def failures(self) -> str:
        return (self.prefix / "game-failures.log").read_text()

    def _on_loopback(self) -> str:
        configuration = CONFIGURATION.read_text(encoding="utf-8")
        for documented, here in {
            UPSTREAM: " ".join(UPSTREAM.replace("8000", str(port)) for port in self.upstream_ports),
            "listen 80;": f"listen 127.0.0.1:{self.redirect_port};",
            "listen 443 ssl;": f"listen 127.0.0.1:{self.tls_port} ssl; listen 127.0.0.1:{self.port};",
            "/etc/ssl/game/": "",
            "/var/log/nginx/": "",
        }.items():
            if documented not in configuration:  # or a real address might be left in it
                raise ValueError(f"The documented configuration no longer has {documented!r}.")
            configuration = configuration.replace(documented, here)
        return configuration
