"""Connections to the X server that the Cua server is on, and to its buses."""

import json
import os
import queue
import socket
import struct
import threading

CHUNK_BYTES = 1 << 20


def address():
    host, _, rest = os.environ.get("DISPLAY", "").rpartition(":")
    if not rest:
        raise OSError("it has no DISPLAY")
    return host, rest.partition(".")[0]


def authority_file():
    return os.environ.get("XAUTHORITY") or os.path.expanduser("~/.Xauthority")


def cookie():
    """The display's cookie in hexadecimal. A container's file can also hold those of its earlier host names."""
    try:
        with open(authority_file(), "rb") as file:
            data = file.read()
    except OSError:
        return None
    found, at = {}, 0
    while at < len(data):
        fields, at = [], at + 2
        for _ in range(4):
            (size,) = struct.unpack_from(">H", data, at)
            fields.append(data[at + 2:at + 2 + size])
            at += 2 + size
        host, number, kind, value = fields
        if kind == b"MIT-MAGIC-COOKIE-1" and number.decode() in ("", address()[1]):
            found.setdefault(host, value.hex())
    return found.get(socket.gethostname().encode()) or next(iter(found.values()), None)


def connect():
    host, number = address()
    if host not in ("", "unix"):
        return socket.create_connection((host, 6000 + int(number)))
    path = f"/tmp/.X11-unix/X{number}"
    return connect_to(path if os.path.exists(path) else "\0" + path)


def connect_to(path):
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)
    return connection


class Channel:
    """Carries one connection's bytes both ways. No bytes stand for its end.

    Its first message names a Unix socket in JSON, or is null for the X server.
    """

    def __init__(self, send):
        self._send = send
        self._waiting = queue.SimpleQueue()
        self.put = self._waiting.put
        threading.Thread(target=self._write, daemon=True).start()

    def _write(self):
        try:
            path = json.loads(self._waiting.get())
            with connect_to(path) if path else connect() as connection:
                threading.Thread(target=self._read, args=(connection,), daemon=True).start()
                for data in iter(self._waiting.get, b""):
                    connection.sendall(data)
                connection.shutdown(socket.SHUT_RDWR)
        except OSError:
            self._send(b"")

    def _read(self, connection):
        try:
            for data in iter(lambda: connection.recv(CHUNK_BYTES), b""):
                self._send(data)
        except OSError:
            pass
        self._send(b"")
