"""usage: bridge.py SOCKET

The runner's connection to the compositor. Wayland passes file descriptors, which Node cannot.

Each line in is a JSON object whose `request` is sent, with a descriptor if it has one of these:
  file   the path of a file to share
  text   the contents of a file that is only in memory
  pipe   a number, under which all that is written to a new pipe comes back
`copied` is the text that is written to any descriptor which the compositor sends.
Each line out has `events`, or `pipe` and `data`. Bytes are in base64.
"""
import contextlib
import json
import os
import socket
import sys
import threading
from base64 import b64decode, b64encode

MOST_PIPED_BYTES = 4 << 20

compositor = socket.socket(socket.AF_UNIX)
compositor.connect(sys.argv[1])
output = threading.Lock()
copied = b""


def in_background(work, *args):
    threading.Thread(target=work, args=args, daemon=True).start()


def say(**fields):
    with output:
        print(json.dumps(fields), flush=True)


def give(fd, data):
    with contextlib.suppress(BrokenPipeError), open(fd, "wb") as pipe:
        pipe.write(data)


def take(fd, number):
    with open(fd, "rb") as pipe:
        data = pipe.read(MOST_PIPED_BYTES)
        say(pipe=number, data=None if pipe.read(1) else b64encode(data).decode())


def pass_events_on():
    with contextlib.suppress(OSError):
        while True:
            data, fds, _, _ = socket.recv_fds(compositor, 65536, 28)
            if not data:
                break
            for fd in fds:
                in_background(give, fd, copied)
            say(events=b64encode(data).decode())
    os._exit(0)


def descriptors_of(order):
    if "file" in order:
        return [os.open(order["file"], os.O_RDWR)]
    if "text" in order:
        fd = os.memfd_create("cuestep")
        os.write(fd, order["text"].encode())
        return [fd]
    if "pipe" in order:
        reader, writer = os.pipe()
        in_background(take, reader, order["pipe"])
        return [writer]
    return []


in_background(pass_events_on)
for line in sys.stdin.buffer:
    order = json.loads(line)
    if "copied" in order:
        copied = order["copied"].encode(errors="replace")
    fds = descriptors_of(order)
    socket.send_fds(compositor, [b64decode(order["request"])], fds)
    for fd in fds:
        os.close(fd)
os._exit(0)
