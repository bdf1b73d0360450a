import ctypes
import os
import socket
import struct
import sys
from contextlib import closing

import pytest
from django.db import connection

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

SO_ATTACH_FILTER, RETURN = 26, 0x06


def fall_silent(descriptor):
    """This connection drops whatever reaches it, and so acknowledges nothing, like a machine that is off."""
    accept_nothing = ctypes.create_string_buffer(struct.pack("HBBI", RETURN, 0, 0, 0))
    with socket.socket(fileno=os.dup(descriptor)) as line:
        line.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, struct.pack("HP", 1, ctypes.addressof(accept_nothing)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can make one socket deaf")
def test_a_machine_that_falls_silent_loses_its_locks(worlds):
    lock_the_road = "SELECT slug FROM game_world WHERE slug = 'road' FOR UPDATE"
    with closing(connection.copy()) as vanished, connection.cursor() as survivor:
        vanished.set_autocommit(False)
        vanished.cursor().execute(lock_the_road)
        fall_silent(vanished.connection.fileno())
        survivor.execute("SET LOCAL lock_timeout = '60s'")
        survivor.execute(lock_the_road)
        assert survivor.fetchall() == [("road",)]
