"""A model's server on the loopback interface, which answers from a script."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def answering(status, body, headers=()):
    """One step of a script."""
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def step(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(data), **dict(headers)}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(data)

    return step


def saying(content, finish_reason="stop", **message):
    message = {"role": "assistant", "content": content, **message}
    return answering(200, {"choices": [{"message": message, "finish_reason": finish_reason}]})


def giving(program):
    return saying(f"Here is the fixed file:\n\n```\n{program}```\n\nHope this helps!")


def silent(handler):
    handler.rfile.read(1)
    handler.server.was_hung_up_on.set()


def endless(handler):
    handler.send_response(200)
    handler.end_headers()
    while True:
        handler.wfile.write(b" " * 65536)


def hanging_up(_handler):
    pass


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(self)
        server.was_asked.set()
        with suppress(OSError):
            server.steps[min(len(server.requests), len(server.steps)) - 1](self)

    def log_message(self, *_parts):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """Takes a step for each request, and repeats the last."""

    def __init__(self, *steps):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.steps, self.requests = steps, []
        self.was_asked, self.was_hung_up_on = threading.Event(), threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()

    def said(self, number):
        """The last message of a request."""
        return self.requests[number].body["messages"][-1]["content"]
