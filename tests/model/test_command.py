"""`check --model` and `check --question`, from the command line."""

import json
import os
import signal
import subprocess
import sys

import pytest
from scripted_server import ScriptedServer, answering, giving, saying, silent
from support import (
    COMMAND,
    ENFORCED,
    ENVIRONMENT,
    ROOT,
    gridsiege,
    needs_confined,
    needs_cpu_time,
    needs_java,
    needs_posix,
    right_program,
    saved,
)
from support import check as check_json

from gridsiege import problems
from gridsiege.course.sorting import Selection
from gridsiege.programs.confinement.policy import Confinement
from gridsiege.repair.model.server import Server
from gridsiege.service import confining
from gridsiege.service.request import Request
from gridsiege.service.run import check

PROBLEM = ROOT / "tests" / "stored" / "template.problem.py"
KEY = "sk-test-0123456789"
WRONG = """\
n,k = map(int,input().split())  # 입력
a = list(map(int,input().split()))
best = 0
for i in range(n-k+1):
  best = max(best,sum(a[i:i+k]))
print(best)
"""
RIGHT = '''\
"""Sliding window."""
import math

n, k = map(int, input().split())
numbers = list(map(int, input().split()))
answer = -10**9  # FIXED \x1b[2J
for start in range(n - k + 1):
    answer = max(answer, sum(numbers[start : start + k]))
print(answer)
'''
FIXED = WRONG.replace("= 0", "= -10**9")


def asking(server, *arguments, **options):
    variables = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": KEY}
    done = gridsiege("check", PROBLEM, *arguments, "--model", "tiny", **variables | options)
    assert KEY not in done.stdout + done.stderr
    return done


def test_a_wrong_fix_goes_back_and_the_right_one_is_trimmed(tmp_path):
    file = saved(tmp_path / "minsu" / "kim_minsu.py", WRONG.replace("\n", "\r\n"), "cp949")
    patch, almost = tmp_path / "fix.diff", RIGHT.replace("-10**9", "-100")
    with ScriptedServer(giving(RIGHT + "print(\n"), giving(almost), giving(RIGHT)) as server:
        done = asking(server, file, "--json", "--fix-budget", "0", "--patch", patch)
    fix = json.loads(done.stdout)["results"][0]["fix"]
    assert (done.returncode, fix["by"], fix["lines"]) == (1, "model", [3])
    assert server.host in done.stderr.splitlines()[0]
    head, _mark, hunk = patch.read_bytes().partition(b"@@\n")
    after = b"".join(line[1:] for line in hunk.splitlines(True) if line[:1] != b"-")
    assert after == FIXED.replace("\n", "\r\n").encode("cp949"), head
    assert WRONG in server.said(0) and "Expected output" in server.said(0)
    assert "does not build" in server.said(1)
    assert "fails too" in server.said(2) and "Actual output:\n```\n-100\n" in server.said(2)
    assert "minsu" not in json.dumps([request.body for request in server.requests])


@needs_confined("writes")
def test_a_reply_runs_confined_and_is_marked_as_the_models(tmp_path):
    target = tmp_path / "written"
    writing = f"import os\nos.mkdir(bytes({list(os.fsencode(target))}))\n{RIGHT}"
    with ScriptedServer(giving(writing), giving(RIGHT)) as server:
        done = asking(server, saved(tmp_path / "a.py", WRONG))
    assert "PermissionError" in server.said(1) and not target.exists()
    assert f"tiny at {server.host}" in done.stdout.splitlines()[0]
    assert "The model's fix: line 3" in done.stdout and "FIXED" not in done.stdout


@pytest.mark.thorough
@needs_java
def test_a_renamed_class_gets_its_name_back(tmp_path):
    right, reach = right_program("castle", ".java"), "p[2] > D"
    file = saved(tmp_path / "Main.java", right.replace(reach, "p[2] >= D"))
    with ScriptedServer(giving(right.replace("class Main", "class Solution"))) as server:
        result = check_json("castle", file, "--model", "tiny", OPENAI_BASE_URL=server.url)
    assert reach in result["fix"]["diff"] and "Solution" not in result["fix"]["diff"]


@pytest.mark.thorough
@needs_cpu_time
def test_a_slow_program_needs_a_fast_reply(tmp_path):
    busy = "end = time.process_time() + 0.6\nwhile n == 100 and time.process_time() < end: pass\n"
    slow = f"import time\n{FIXED}{busy}"
    with ScriptedServer(giving(slow.replace("0.6", "0.5")), giving(RIGHT)) as server:
        done = asking(server, saved(tmp_path / "a.py", slow), "--json", "--time-limit", "0.2")
    assert "takes too long" in server.said(0) and "too slow" in server.said(1)
    fix = json.loads(done.stdout)["results"][0]["fix"]
    assert "-while" in fix["diff"] and "answer" not in fix["diff"]


@pytest.mark.thorough
def test_a_part_that_only_a_rare_input_needs_is_kept(tmp_path):
    wrong = WRONG + "if n == 100 and k == 100:\n  print(0)\n"
    with ScriptedServer(giving(RIGHT)) as server:
        done = asking(server, saved(tmp_path / "a.py", wrong), "--json")
    fix = json.loads(done.stdout)["results"][0]["fix"]
    assert "-10**9" in fix["diff"] and "-  print(0)" in fix["diff"] and "math" not in fix["diff"]


def test_nonsense_costs_the_fix_alone_and_stays_text(tmp_path):
    nonsense, page = saying("\x1b[2J<script>[bold]No."), tmp_path / "a.html"
    misprinting = giving(RIGHT.replace("print(", "print('Answer:', "))
    with ScriptedServer(misprinting, saying("```\nn = int(", "length"), nonsense) as server:
        done = asking(server, saved(tmp_path / "a.py", WRONG), "--html", page)
    assert "Answer:" in server.said(1) and "cut off" in server.said(2)
    assert (done.returncode, len(server.requests)) == (1, 3) and "Expected output" in done.stdout
    assert "No fix from the model tiny" in done.stdout and r"\x1b[2J<script>[bold]" in done.stdout
    assert "&lt;script&gt;[bold]No." in page.read_text("utf-8")


def test_a_class_meets_a_rate_limit_once(tmp_path):
    files = [saved(tmp_path / f"{name}.py", "print(-7)\n") for name in ("kim", "lee", "park")]
    with ScriptedServer(answering(429, {})) as server:
        done = asking(server, *files)
    assert (done.returncode, len(server.requests)) == (1, 1)
    assert "3 programs: No fix from the model tiny. The rate limit" in done.stderr


@pytest.mark.thorough
def test_a_program_that_our_search_fixes_is_not_sent(tmp_path):
    file = saved(tmp_path / "a.py", FIXED.replace("max(", "min("))
    with ScriptedServer(giving(RIGHT)) as server:
        done = asking(server, file, "--json", "--fix-budget", "300")
    assert json.loads(done.stdout)["results"][0]["fix"]["by"] == "search" and not server.requests


def test_without_the_flag_nothing_is_sent_and_the_client_is_not_loaded(tmp_path):
    with ScriptedServer(giving(RIGHT)) as server:
        variables = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": KEY}
        file = saved(tmp_path / "a.py", WRONG)
        done = gridsiege("check", PROBLEM, file, **variables, PYTHONPROFILEIMPORTTIME="1")
        refused = asking(server, file, "--no-spoilers")
    assert "--question FILE" in done.stdout and "My program" not in done.stdout
    assert "rich" in done.stderr and "httpx" not in done.stderr
    assert refused.returncode == 2 and "nothing was sent" in refused.stderr
    assert server.requests == []


def test_unconfined_a_program_gets_no_key_and_a_hazardous_reply_is_not_run(tmp_path):
    file = saved(tmp_path / "a.py", "import os\nprint(os.environ.get('OPENAI_API_KEY'), input())\n")
    victim = saved(tmp_path / "victim", "")
    with ScriptedServer(giving(f"import os\nos.remove({str(victim)!r})\n{RIGHT}")) as server:
        done = asking(server, file, "--unconfined")
    assert "None" in server.said(0) and "not safe to run here" in done.stdout and victim.exists()


def test_where_nothing_is_confined_the_model_is_not_asked(tmp_path, monkeypatch):
    monkeypatch.setattr(
        confining, "confine", lambda supervisor, _all: supervisor.use(Confinement())
    )
    paths, selection = (
        [str(saved(tmp_path / "a.py", WRONG))],
        Selection(problems.find(str(PROBLEM))),
    )
    with ScriptedServer(giving(RIGHT)) as server:
        request = Request(paths, selection, fix_seconds=0, model=Server("tiny", server.url))
        (result,) = check(request, lambda _event: None, bool).results
    assert "--unconfined" in result.consultation.failure and server.requests == []


@needs_posix("SIGINT for one process")
def test_ctrl_c_during_a_request_keeps_the_report(tmp_path):
    flags = ["--model", "tiny", "--fix-budget", "0", *["--unconfined"] * ("writes" not in ENFORCED)]
    command = [*COMMAND, "check", PROBLEM, saved(tmp_path / "a.py", WRONG), *flags]
    with ScriptedServer(silent) as server:
        environment = ENVIRONMENT | {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": ""}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            was_asked = server.was_asked.wait(120)
            process.send_signal(signal.SIGINT)
            printed = process.communicate(timeout=60)[0]
    assert was_asked and process.returncode == 130 and b"Expected output" in printed


@pytest.mark.parametrize("spoilers", [True, False])
def test_the_question_to_copy(tmp_path, spoilers):
    file, question = saved(tmp_path / "kim_minsu.py", WRONG + "a[n]\n"), tmp_path / "q.txt"
    flags = "--question", question, "--out", tmp_path / "out", "--html", tmp_path / "a.html"
    with ScriptedServer(answering(500, {})) as server:
        if spoilers:
            asking(server, file, *flags)
        else:
            gridsiege("check", PROBLEM, file, *flags, "--no-spoilers")
    text, note = question.read_text("utf-8"), tmp_path / "out" / "kim_minsu.question.txt"
    assert all(part in text for part in (WRONG, "Limits", "Expected output", "IndexError"))
    assert "minsu" not in text and sys.prefix not in text and "gridsiege" not in text
    is_on_page = "A question for a chatbot" in (tmp_path / "a.html").read_text("utf-8")
    assert ("crashes on line 7" in text) == note.exists() == is_on_page == spoilers
    if spoilers:
        assert text == server.said(0) == note.read_text("utf-8")
