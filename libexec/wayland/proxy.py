"""usage: proxy.py COMPOSITOR_SOCKET APP_SOCKET CONTROL_SOCKET

Stands between the apps and the compositor, which tells no client where a menu is or whether an app still answers.

Each line that is written to CONTROL_SOCKET gets one line of JSON back:
  windows   each window's title, size and kind, and its menus' boxes from its own corner
  ping      true, once the app that has the keyboard has taken all its input; false if no app has it
"""
import contextlib
import json
import os
import socket
import struct
import sys
import threading

from client import Client, LOCK

MOST_FDS = 28
clients = []


def in_background(work, *args):
    threading.Thread(target=work, args=args, daemon=True).start()


def pump(source, send, follow):
    """Passes on whole messages only, so that one of our own can go between any two."""
    data, fds = b"", []
    with contextlib.suppress(OSError):
        while True:
            more, more_fds, _, _ = socket.recv_fds(source, 65536, MOST_FDS)
            if not more:
                return
            data += more
            fds += more_fds
            messages = []
            while len(data) >= 8 and len(data) >= (size := max(8, struct.unpack_from("H", data, 6)[0])):
                with LOCK:
                    messages.append(follow(data[:size]))
                data = data[size:]
            if any(messages):
                send(b"".join(messages), fds)
                while fds:
                    os.close(fds.pop())


def send_all(target, data, fds):
    target.sendall(data[socket.send_fds(target, [data], fds):])


def serve_app(app):
    compositor = socket.socket(socket.AF_UNIX)
    compositor.connect(sys.argv[1])
    turn = threading.Lock()

    def to_app(data, fds=()):
        with turn:
            send_all(app, data, fds)

    def pass_events_on():
        pump(compositor, to_app, client.follow_event)
        with contextlib.suppress(OSError):
            app.shutdown(socket.SHUT_RDWR)

    client = Client(to_app)
    clients.append(client)
    in_background(pass_events_on)
    try:
        pump(app, lambda data, fds: send_all(compositor, data, fds), client.follow_request)
    finally:
        clients.remove(client)
        client.end()
        with app, compositor, contextlib.suppress(OSError):
            compositor.shutdown(socket.SHUT_RDWR)


def answer(question):
    if question == "ping":
        return any(client.ping() for client in list(clients) if client.has_keyboard)
    with LOCK:
        return [window for client in list(clients) for window in client.windows()]


def serve_runner(runner):
    with contextlib.suppress(OSError), runner, runner.makefile() as questions:
        for question in questions:
            runner.sendall(json.dumps(answer(question.strip())).encode() + b"\n")


def accept(listener, serve):
    while True:
        in_background(serve, listener.accept()[0])


apps, runners = (socket.create_server(path, family=socket.AF_UNIX) for path in sys.argv[2:])
in_background(accept, apps, serve_app)
print("ready", flush=True)
accept(runners, serve_runner)
