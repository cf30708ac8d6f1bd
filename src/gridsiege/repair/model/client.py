"""Send a chat to a model's server and wait for its reply. No other module uses the network."""

import json
import socket
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Literal, NamedTuple

import httpx

from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.repair.model.server import Server

_MOST_MEGABYTES = 1
"""Many times any solution, with all the reasoning that comes before it."""
_LOOK_SECONDS, _CONNECT_SECONDS = 0.05, 15
_LONGEST_PAUSE_SECONDS = 20
"""A rate limit that ends this soon is waited out, once."""
_MOST_FAILURES_IN_A_ROW = 3
"""After so many, the fault is taken to be the server's and not that of one question."""
_LONGEST_QUOTE = 200


class Message(NamedTuple):
    """One turn of a chat."""

    role: Literal["user", "assistant"]
    content: str


class Reply(NamedTuple):
    """What the model wrote."""

    text: str
    is_cut_off: bool = False
    """The server ended it at a limit on its length."""


class NoReply(Exception):
    """Its text tells the user why, and holds no secret."""

    def __init__(self, reason: str, is_lasting: bool = False) -> None:
        """A lasting reason would hold for any other question too."""
        super().__init__(reason)
        self.is_lasting = is_lasting


class Client:
    """Serves a whole check. It sends one request at a time, as a local server answers no faster
    and a hosted one counts them, and sends none after a failure that will last."""

    def __init__(self, server: Server, raise_if_stopped: Callable[[], None]) -> None:
        self.server, self._raise_if_stopped = server, raise_if_stopped
        self._turn, self._failures_in_a_row = threading.Lock(), 0
        self._reason_to_stop = ""
        if server.lacks_key:
            self._reason_to_stop = _(
                "{host} needs a key. Set OPENAI_API_KEY, or set OPENAI_BASE_URL to a server of"
                " your own."
            ).format(host=server.host)

    def ask(self, chat: Sequence[Message]) -> Reply:
        """Raises NoReply, or whatever `raise_if_stopped` raises."""
        with self._turn:
            if self._reason_to_stop:
                raise NoReply(self._reason_to_stop)
            try:
                reply = _reply_in(self._response_to(chat), self.server)
            except NoReply as error:
                self._failures_in_a_row += 1
                if error.is_lasting or self._failures_in_a_row == _MOST_FAILURES_IN_A_ROW:
                    self._reason_to_stop = str(error)
                raise
            self._failures_in_a_row = 0
            return reply

    def _response_to(self, chat: Sequence[Message]) -> "_Response":
        response = _Exchange(self.server, chat).wait(self._raise_if_stopped)
        if response.retry_after is None or response.retry_after > _LONGEST_PAUSE_SECONDS:
            return response
        resume_at = time.monotonic() + response.retry_after
        while time.monotonic() < resume_at:
            self._raise_if_stopped()
            time.sleep(_LOOK_SECONDS)
        return _Exchange(self.server, chat).wait(self._raise_if_stopped)


class _Response(NamedTuple):
    """The parts of an HTTP response that we read."""

    status: int
    body: bytes
    retry_after: int | None
    """Seconds, where the server is busy and says for how long."""


class _Exchange:
    """One request. It has a thread of its own, which is left behind on Ctrl-C or a timeout."""

    def __init__(self, server: Server, chat: Sequence[Message]) -> None:
        self._server, self._chat = server, chat
        self._response: Future[_Response] = Future()
        self._socket: socket.socket | None = None

    def wait(self, raise_if_stopped: Callable[[], None]) -> _Response:
        raise_if_stopped()
        server, deadline = self._server, time.monotonic() + self._server.wait_seconds
        threading.Thread(target=self._run, daemon=True).start()
        try:
            while wait([self._response], _LOOK_SECONDS).not_done:
                raise_if_stopped()
                if time.monotonic() > deadline:
                    text = _(
                        "{host} gave no whole reply in {seconds:g} s. --model-wait allows more."
                    )
                    raise NoReply(text.format(host=server.host, seconds=server.wait_seconds), True)
            return self._response.result()
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError) as error:
            # The last three come of a host's name, a certificate file or a proxy that is no good.
            text = _(
                "The connection to {host} failed. Is the server running, and is OPENAI_BASE_URL"
                " right?"
            )
            detail = _quoted(str(error) or type(error).__name__, server)
            raise NoReply(f"{text.format(host=server.host)} ({detail})", True) from None
        finally:
            if self._socket:  # a server goes on writing until it sees that nobody listens
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)

    def _run(self) -> None:
        try:
            self._response.set_result(self._post())
        except Exception as error:
            self._response.set_exception(error)

    def _post(self) -> _Response:
        server = self._server
        # Nothing optional is sent: some models refuse a temperature, a length or a system message.
        content = {"model": server.model, "messages": [one._asdict() for one in self._chat]}
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        if server.key:
            headers["Authorization"] = f"Bearer {server.key}"
        client = httpx.Client(
            headers=headers,
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            follow_redirects=False,  # the source and the key go only where we said
            # A transport of our own takes no proxy from the environment.
            transport=httpx.HTTPTransport() if server.is_on_this_computer else None,
        )
        request = client.stream(
            "POST", server.chat_url, content=json.dumps(content), extensions={"trace": self._trace}
        )
        with client, request as response:
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _MOST_MEGABYTES << 20:
                    text = _("The reply was longer than {megabytes} MB, so it was not read.")
                    raise NoReply(text.format(megabytes=_MOST_MEGABYTES))
        pause = response.headers.get("Retry-After", "")
        has_pause = response.is_error and pause.isdecimal()
        return _Response(response.status_code, bytes(body), int(pause) if has_pause else None)

    def _trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")


def _reply_in(response: _Response, server: Server) -> Reply:
    data: Any = None
    with suppress(ValueError, RecursionError):
        data = json.loads(response.body.decode(errors="replace"))
    if response.status >= HTTPStatus.MULTIPLE_CHOICES or _error_text(data):
        raise _failure(response.status, _quoted(_error_text(data), server), server)
    try:
        choice = data["choices"][0]
        message, ending = choice["message"], choice.get("finish_reason")
        content, refusal = message.get("content") or "", message.get("refusal")
        if not isinstance(content, str):
            content = "".join(part.get("text", "") for part in content)
    except (LookupError, TypeError, AttributeError):
        text = _("What {host} sent is not a model's reply. OPENAI_BASE_URL usually ends in /v1.")
        raise NoReply(text.format(host=server.host), True) from None
    if refusal or ending == "content_filter":
        reason = _("It refused to answer.")
        raise NoReply(f"{reason} ({_quoted(str(refusal), server)})" if refusal else reason)
    # JSON can hold half of a surrogate pair, which no file can.
    content = content.encode(errors="replace").decode()
    return Reply(server.without_secrets(content), ending == "length")


def _error_text(data: Any) -> str:
    error = data.get("error") if isinstance(data, dict) else None
    return str((error.get("message") if isinstance(error, dict) else error) or "")


def _failure(status: int, detail: str, server: Server) -> NoReply:
    is_lasting = True
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        detail = ""  # it may quote a part of the key
        if server.key:
            text = _("{host} did not accept the key in OPENAI_API_KEY.")
        else:
            text = _("{host} wants a key. Set OPENAI_API_KEY.")
    elif status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.PAYMENT_REQUIRED):
        text = _("The rate limit or the quota at {host} has been reached. Try again later.")
    elif status == HTTPStatus.NOT_FOUND:
        text = _("{host} has no such model, or OPENAI_BASE_URL is wrong. It usually ends in /v1.")
    elif httpx.codes.is_redirect(status):
        text = _(
            "{host} redirects elsewhere, which is not followed. Put the final address in"
            " OPENAI_BASE_URL."
        )
    else:
        text, is_lasting = _("{host} answered with an error."), False
    details = f"HTTP {status}: {detail}" if detail else f"HTTP {status}"
    return NoReply(f"{text.format(host=server.host)} ({details})", is_lasting)


def _quoted(text: str, server: Server) -> str:
    return shorten(" ".join(server.without_secrets(text).split()), _LONGEST_QUOTE)
