"""Runs beside a Cua computer-server for the length of one run. It needs only Python's standard library.

The runner sends these files to the server's /pty endpoint. See src/desktop/cua/relay.ts.
"""

import fcntl
import json
import os
import select
import sys
import threading
import time
import tty

import files
from desktop import Desktop
from display import Channel
from link import Link, write
from scope import Scope

# Longer than the runner tries to reconnect.
LEASE_SECONDS = 15
# No other process is likely to have this descriptor, should it come to have the relay's id.
INBOX_DESCRIPTOR = 777


class Relay:
    def __init__(self, folder):
        own = Scope(folder)
        os.mkfifo(own.path("inbox"), 0o600)
        inbox = fcntl.fcntl(os.open(own.path("inbox"), os.O_RDWR), fcntl.F_DUPFD_CLOEXEC, INBOX_DESCRIPTOR)
        # This name goes when the relay does. By the pipe's own name, the server would wait for ever for a reader.
        self._address = f"/proc/{os.getpid()}/fd/{inbox}"
        self._link = Link(inbox, self._deliver)
        self._targets = {"desktop": Desktop(own), "files": files}
        self._channels = {}

    def serve(self):
        """Returns when the server has gone or the runner is silent. The janitors then clean up."""
        tty.setraw(sys.stdout.fileno())
        threading.Thread(target=self._link.listen, daemon=True).start()
        write(f"\n@inbox {self._address}\n".encode())
        while time.monotonic() - self._link.heard_at < LEASE_SECONDS:
            if select.select([sys.stdin], [], [], 0.5)[0]:
                return

    def _deliver(self, channel, data):
        if channel == 0:
            threading.Thread(target=self._answer, args=(json.loads(data),), daemon=True).start()
            return
        if channel not in self._channels:
            self._channels[channel] = Channel(lambda reply: self._link.send(channel, reply))
        self._channels[channel].put(data)

    def _answer(self, call):
        target, name = call["name"].split(".")
        try:
            reply = {"value": getattr(self._targets[target], name)(*call["args"])}
        except Exception as error:
            reply = {"error": str(error)}
        self._link.send(0, json.dumps({"id": call["id"], **reply}).encode())


def main(folder):
    Relay(folder).serve()
    # An orderly exit would wait for the threads' open files.
    os._exit(0)
