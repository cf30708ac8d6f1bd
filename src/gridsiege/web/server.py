"""Listen on this computer alone, and leave nothing running afterwards."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import uvicorn

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.web.door import LOOPBACK, Door, Guarded
from gridsiege.web.jobs import Jobs
from gridsiege.web.routes import application

_USUAL_PORT = 5656
"""A browser keeps what was typed by the port, so the same one finds it again the next day."""
_ANY_PORT = 0
_LAST_REQUEST_SECONDS = 1


@contextmanager
def serving(port: int | None) -> Iterator[Door]:
    """Serves the page from another thread. At the end, every check is stopped and waited for."""
    with _listener(port) as listener, closing(Jobs()) as jobs:
        door = Door(listener.getsockname()[1])
        settings = uvicorn.Config(
            Guarded(application(jobs), door),
            lifespan="off",
            ws="none",
            log_config=None,
            log_level=logging.CRITICAL,  # the page is told of faults, and an address has the token
            proxy_headers=False,
            timeout_graceful_shutdown=_LAST_REQUEST_SECONDS,
        )
        server = uvicorn.Server(settings)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield door
        finally:
            server.should_exit = True
            thread.join()


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, _USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or _ANY_PORT))
    except OSError:
        cause = _("port {port} is in use or not allowed; leave out --port to take a free one")
        raise InputError(cause.format(port=port)) from None
