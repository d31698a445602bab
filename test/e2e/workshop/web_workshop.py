"""Serves the Workshop as a site. Each press is a request, so that a crash is the server's."""

import http.server
import json
import os
import pathlib

import model

PAGE = pathlib.Path(__file__).with_name("workshop.html").read_text()


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(PAGE.replace("SETTINGS", json.dumps([model.SCREENS, model.FAULTS])), "text/html")

    def do_POST(self):
        part, values = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer(json.dumps(model.press(part, values)), "application/json")

    def answer(self, text, kind):
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
