"""Who gets in, and how the server starts and ends."""

import http.client
import socket
import sys
import time

import httpx
import psutil
import pytest
from served import ENDLESS, Server
from support import gridsiege, needs_posix, right_program, saved

from gridsiege import problems
from gridsiege.web import pages, routes
from gridsiege.web.student import language_in


def test_only_the_page_with_the_token_gets_in(server):
    port = server.origin.rpartition(":")[2]
    stranger = httpx.Client(base_url=server.origin, trust_env=False)
    for method, path, _answer in routes._ROUTES:
        for query in (
            {},
            {"token": ""},
            {"token": server.token[:-1]},
            {"token": "é"},
            {"ticket": ""},
        ):
            answer = stranger.request(method, path, params=query)
            assert answer.status_code == 403 and server.token not in answer.text
        for headers in (
            {"Host": f"other.example:{port}"},
            {"Host": "127.0.0.1:1"},
            {"Origin": "http://other.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            assert server.client.request(method, path, headers=headers).status_code == 403
    for headers in {}, {"Origin": server.origin}, {"Host": f"localhost:{port}"}:
        answer = server.client.get("/", headers=headers)
        assert answer.status_code == 200
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    connections = psutil.net_connections() if sys.platform == "linux" else []
    listening = {one.laddr.ip for one in connections if one.laddr.port == int(port)}
    assert listening <= {"127.0.0.1"}


def test_what_is_too_large_or_not_ours_is_refused(server, tmp_path):
    for header in ("Content-Length", str(201 << 20)), ("Transfer-Encoding", "chunked"):
        connection = http.client.HTTPConnection(server.origin.removeprefix("http://"), timeout=60)
        connection.putrequest("POST", f"/classes?token={server.token}")
        connection.putheader(*header)
        connection.endheaders()  # and no body: the answer must not wait for it
        assert connection.getresponse().status == 413
        connection.close()
    large = "#" * (2 << 20)
    assert "larger than 1 MB" in server.client.post("/source", files={"file": ("a.py", large)}).text
    assert "larger than 1 MB" in server.client.post("/checks", data={"text": large}).text
    own = saved(tmp_path / "a.problem.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert server.client.post("/checks", data={"text": "1", "problem": own}).status_code == 404
    assert not (tmp_path / "ran").exists()


@needs_posix("scripts as browsers")
def test_the_browser_gets_a_ticket_that_works_once(tmp_path):
    opened = tmp_path / "opened"
    browser = saved(
        tmp_path / "browser", f'#!/bin/sh\necho "$1" >{opened}.new; mv {opened}.new {opened}'
    )
    browser.chmod(0o755)
    server = Server("--port", "0", BROWSER=str(browser))
    while not opened.exists():
        time.sleep(0.05)
    ticket = opened.read_text().strip()
    first, second = (httpx.get(ticket, trust_env=False) for _try in range(2))
    assert server.interrupt()[0] == 0
    assert server.token not in ticket
    assert (first.headers["Location"], second.status_code) == (server.address, 403)


def test_a_busy_port_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = gridsiege("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "leave out --port" in done.stderr


def test_two_servers_can_start_with_no_port(short_list):
    servers = [Server("--no-browser") for _one in range(2)]
    assert [one.client.get("/").status_code for one in servers] == [200, 200]
    assert [one.interrupt()[0] for one in servers] == [0, 0]


def test_ctrl_c_during_checks_leaves_no_process_and_no_file(serve, tmp_path):
    server = serve(TMPDIR=str(tmp_path), TEMP=str(tmp_path))
    for _tab in range(4):
        job = server.start("/checks", text=ENDLESS, problem="last-days")
    assert "4 checks are running" in server.client.post("/checks", data={"text": "1"}).text
    assert "once no check" in server.client.post("/language", data={"language": "ko"}).text
    server.wait_for(job, lambda news: news["view"]["facts"])
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert family and any(tmp_path.iterdir())
    assert server.interrupt() == (0, "gridsiege has quit.\n")
    assert not psutil.wait_procs(family, timeout=5)[1]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("suffix", "name"), [(".java", "java"), (".cpp", "cpp"), (".py", "python")]
)
def test_the_language_is_told_from_whole_and_broken_code(suffix, name):
    for game in "bricks", "castle":
        text = right_program(game, suffix)
        broken = text[: len(text) // 2], text.replace(";", "", 3), text.replace("main", "mian")
        assert {language_in(one) for one in (text, *broken)} == {name}


def test_every_problem_has_a_page_with_an_example_that_plays():
    for problem in problems.everything():
        page = pages.problem_page(problem)
        assert "gridsiege" not in page, problem.name
        assert 'class="player"' in page and f'{problem.judge.number}" target' in page, problem.name
