"""Tells systemd, where it has started the worker, that all is well."""

import os
import socket
from contextlib import suppress


def report_alive() -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(b"READY=1\nWATCHDOG=1", address.replace("@", "\0", 1))
