"""Where `serve` listens. It hands this to its web servers, whose settings hold it as `REACH`."""

import json
import os
from typing import NamedTuple

THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
VARIABLE = "CHALK_AND_DAGGER_REACH"


class Reach(NamedTuple):
    chosen_by: str = ""  # the owner's "switch", "--lan" or "--host". Empty under another web server
    host: str = THIS_COMPUTER
    port: int = 0
    lan: bool = False  # whether it is open to a classroom's network
    only_at: tuple[str, ...] = ()  # this computer's address on each open network, if the other networks are closed
    https_port: int = 0  # for staff, where there is no proxy and other computers can connect
    fingerprint: str = ""  # of the HTTPS certificate
    is_https: bool = False  # whether this process is the HTTPS server

    @classmethod
    def of_environment(cls) -> "Reach":
        reach = cls(**json.loads(os.environ.get(VARIABLE, "{}")))
        return reach._replace(only_at=tuple(reach.only_at))

    def as_environment(self) -> dict[str, str]:
        return {VARIABLE: json.dumps(self._asdict())}

    @property
    def is_everywhere(self) -> bool:
        return self.host in (EVERY_NETWORK, "::")

    @property
    def port_served(self) -> int:
        """By this process."""
        return self.https_port if self.is_https else self.port

    @property
    def own_host(self) -> str:
        """The host by which this computer reaches the site."""
        return THIS_COMPUTER if self.is_everywhere else f"[{self.host}]" if ":" in self.host else self.host

    @property
    def own_url(self) -> str:
        return f"http://{self.own_host}:{self.port}"
