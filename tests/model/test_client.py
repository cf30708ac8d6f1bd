"""Each way in which a server can fail gives a clear reason, and no secret."""

import threading

import pytest
from scripted_server import ScriptedServer, answering, endless, hanging_up, saying, silent

from gridsiege.base.errors import InputError
from gridsiege.programs.supervisor import Stopped
from gridsiege.repair.model.client import Client, Message, NoReply, Reply
from gridsiege.repair.model.server import Server

KEY = "sk-test-0123456789"
CHAT = [Message("user", "Why?")]


def client_of(url, key=KEY, raise_if_stopped=bool, **details):
    return Client(Server("tiny", url, key, **details), raise_if_stopped)


def reason_from(client):
    with pytest.raises(NoReply) as failure:
        client.ask(CHAT)
    return str(failure.value)


def error(status, message="", **headers):
    return answering(status, {"error": {"message": message}}, headers)


@pytest.mark.parametrize("key", [KEY, ""])
def test_the_request(key):
    with ScriptedServer(saying("Because.")) as server:
        assert client_of(server.url + "/", key).ask(CHAT) == Reply("Because.")
    (request,) = server.requests
    assert request.path == "/v1/chat/completions"
    assert request.body == {"model": "tiny", "messages": [{"role": "user", "content": "Why?"}]}
    assert request.headers["Authorization"] == (f"Bearer {key}" if key else None)


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        (saying([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]), Reply("ab")),
        (saying(None, "length", reasoning_content="Hm"), Reply("", is_cut_off=True)),
        (saying("half \ud800"), Reply("half ?")),
        (saying(f"Your key is {KEY}."), Reply("Your key is ***.")),
    ],
)
def test_forms_of_a_reply(step, reply):
    with ScriptedServer(step) as server:
        assert client_of(server.url).ask(CHAT) == reply


FAILURES = {
    "401": (error(401, f"Incorrect key: {KEY[:9]}***"), "did not accept the key", 1),
    "404": (error(404, "model 'tiny' not found"), "'tiny' not found", 1),
    "429": (error(429, **{"Retry-After": "3600"}), "rate limit", 1),
    "400": (error(400, "exceeds the context size"), "exceeds the context size", 3),
    "500": (error(500, f"no such user: {KEY}"), "HTTP 500: no such user: ***", 3),
    "502 as a page": (answering(502, b"<h1>Bad gateway</h1>"), "HTTP 502", 3),
    "error with status 200": (answering(200, {"error": "overloaded"}), "overloaded", 3),
    "refusal": (saying(None, refusal="I cannot help."), "refused to answer. (I cannot", 3),
    "filter": (saying("", "content_filter"), "refused to answer", 3),
    "not JSON": (answering(200, b"<html>\xff"), "not a model's reply", 1),
    "other JSON": (answering(200, {"choices": []}), "not a model's reply", 1),
    "deep JSON": (answering(200, b"[" * 100_000), "not a model's reply", 1),
    "endless": (endless, "longer than 1 MB", 3),
    "hanging up": (hanging_up, "connection to 127.0.0.1", 1),
}


@pytest.mark.parametrize(("step", "words", "requests"), FAILURES.values(), ids=FAILURES)
def test_a_failure_is_told_and_is_not_met_again_and_again(step, words, requests):
    with ScriptedServer(step) as server:
        client = client_of(server.url)
        (reason,) = {reason_from(client) for _program in range(5)}
    assert words in reason and KEY[:9] not in reason
    assert len(server.requests) == requests


def test_a_server_that_wants_a_key():
    with ScriptedServer(error(401)) as server:
        assert "Set OPENAI_API_KEY" in reason_from(client_of(server.url, key=""))


def test_a_short_rate_limit_is_waited_out():
    with ScriptedServer(error(429, **{"Retry-After": "0"}), saying("Now.")) as server:
        assert client_of(server.url).ask(CHAT).text == "Now."


def test_silence_ends_and_the_server_is_hung_up_on():
    with ScriptedServer(silent) as server:
        assert "--model-wait" in reason_from(client_of(server.url, wait_seconds=1))
        assert server.was_hung_up_on.wait(60)


def test_a_stop_ends_the_request():
    def raise_if_stopped():
        if server.was_asked.is_set():
            raise Stopped

    with ScriptedServer(silent) as server:
        with pytest.raises(Stopped):
            client_of(server.url, raise_if_stopped=raise_if_stopped).ask(CHAT)
        assert server.was_hung_up_on.wait(60)


def test_a_redirect_is_not_followed():
    with ScriptedServer(saying("Thanks.")) as other:
        with ScriptedServer(answering(307, b"", {"Location": other.url})) as server:
            assert "redirects" in reason_from(client_of(server.url))
        assert other.requests == []


def test_a_server_on_this_computer_is_not_reached_through_a_proxy(monkeypatch):
    with ScriptedServer(saying("Proxy.")) as proxy, ScriptedServer(saying("Direct.")) as server:
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", f"http://{proxy.host}")
        assert client_of(server.url).ask(CHAT).text == "Direct."


def test_the_default_server_is_not_asked_without_a_key(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _self: pytest.fail("a request began"))
    for name in "OPENAI_BASE_URL", "OPENAI_API_KEY":
        monkeypatch.delenv(name, raising=False)
    server = Server.from_environment("big")
    assert "api.openai.com" in server.announcement and "stays here" in server.announcement
    assert "Set OPENAI_API_KEY" in reason_from(Client(server, bool))


def test_a_password_in_the_address_is_never_shown():
    server = Server("big", "https://kim:hunter2hunter2@models.example:8443/v1?key=abcdefgh1", KEY)
    assert server.announcement.endswith("leaves this computer, for big at models.example:8443.")
    assert server.chat_url.endswith("/v1/chat/completions?key=abcdefgh1")
    assert server.without_secrets("hunter2hunter2 abcdefgh1") == "*** ***"
    assert "hunter2" not in repr(server) and KEY not in repr(server)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPENAI_BASE_URL", "secret:11434"),
        ("OPENAI_BASE_URL", "file:///secret"),
        ("OPENAI_BASE_URL", "http://kim:secret/x@models.example/v1"),
        ("OPENAI_BASE_URL", "http://kim:12/secret@models.example/v1"),
        ("OPENAI_BASE_URL", "http://[secret"),
        ("OPENAI_API_KEY", "secret\nkey"),
        ("OPENAI_API_KEY", "“secret”"),
    ],
)
def test_a_bad_variable_is_named_and_not_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name) as refusal:
        Server.from_environment("big")
    assert "secret" not in str(refusal.value)
