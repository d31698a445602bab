"""The relay's end of the link. src/desktop/cua/link.ts describes the lines."""

import base64
import collections
import os
import sys
import threading
import time
import zlib


class Link:
    """Hands on each message once and in order, however often the runner sends it."""

    def __init__(self, inbox, deliver):
        self.heard_at = time.monotonic()
        self._inbox = inbox
        self._deliver = deliver
        self._lock = threading.Lock()
        self._received = 0
        self._sent = 0
        self._unconfirmed = collections.deque()

    def send(self, channel, data):
        payload = base64.b64encode(zlib.compress(data, 1))
        with self._lock:
            self._sent += 1
            line = b"@%d %d %d %s\n" % (self._sent, self._received, channel, payload)
            self._unconfirmed.append((self._sent, line))
            write(line)

    def listen(self):
        # It never waits for anything but the inbox: a full pipe would stall the whole server.
        for line in os.fdopen(self._inbox, "rb"):
            number, confirmed, channel, payload = line[1:-1].split(b" ")
            self.heard_at = time.monotonic()
            if int(number) == self._received + 1:
                self._received += 1
                self._deliver(int(channel), zlib.decompress(base64.b64decode(payload)))
            elif int(number) == 0:
                threading.Thread(target=self._answer_beat, args=(int(confirmed), payload), daemon=True).start()

    def _answer_beat(self, confirmed, word):
        with self._lock:
            while self._unconfirmed and self._unconfirmed[0][0] <= confirmed:
                self._unconfirmed.popleft()
            write(b"@0 %d 0 beat\n" % self._received)
            if word == b"again":
                write(b"".join(line for _, line in self._unconfirmed))


def write(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
