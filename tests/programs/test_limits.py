"""Programs that misbehave get the right verdict, and leave nothing behind."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
from support import COMMAND, ENVIRONMENT, NEEDS, check, gridsiege, needs_posix, saved

pytestmark = pytest.mark.usefixtures("short_list")
WRAPPERS = {
    ".py": "{}",
    ".cpp": "#include <bits/stdc++.h>\nint main() {{ {} }}",
    ".java": "public class Main {{ public static void main(String[] a) {{ {} }} }}",
}
SPAWN = (
    "import subprocess, sys\n"
    "subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(99)'],"
    " start_new_session=True)\n"
    "open('litter', 'w')\n"
)
HANG = "open('hangs', 'w').close()\nwhile True: pass"
MISBEHAVING = [
    ("loops", ".py", "while True: pass", "time-limit"),
    ("loops", ".java", "while (true) {}", "time-limit"),
    ("sleeps", ".py", "import time; time.sleep(99)", "time-limit"),
    ("prints", ".py", "while True: print('1' * 999)", "output-limit"),
    ("prints", ".cpp", 'for (;;) puts("1111111111");', "output-limit"),
    (
        "prints",
        ".java",
        "while (true) System.out.println(new String(new char[999]));",
        "output-limit",
    ),
    ("allocates", ".py", "a = []\nwhile True: a.append(b'1' * 10**7)", "memory-limit"),
    (
        "allocates",
        ".cpp",
        "std::list<std::string> a; for (;;) a.emplace_back(1 << 22, 'x');",
        "memory-limit",
    ),
    (
        "allocates",
        ".java",
        "java.util.List<Object> l = new java.util.ArrayList<>(); while (true) l.add(new int[1 <<"
        " 22]);",
        "memory-limit",
    ),
    ("reads on", ".py", "while True: input()", "runtime-error"),
    ("reads on", ".cpp", 'int n; while (scanf("%d", &n)) {}', "time-limit"),
    ("recurses", ".py", "def f(): f()\nf()", "runtime-error"),
    ("guesses", ".py", "import random; print(random.randint(0, 3))", "wrong-answer"),
    ("spawns", ".py", SPAWN + "print(0)", "wrong-answer"),
]


@pytest.fixture
def scratch(tmp_path):
    """Environment variables for a run, which must leave no file and no process."""
    folder = tmp_path / "임시 폴더"
    folder.mkdir()
    yield {"TMPDIR": str(folder)}
    assert not list(folder.iterdir())
    assert not marked_processes(folder)


def marks(name, suffix):
    is_slow = suffix == ".java" or name + suffix in ("loops.py", "reads on.cpp", "recurses.py")
    return [*NEEDS[suffix], *[pytest.mark.thorough] * is_slow]


def marked_processes(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, SystemError):
            # Ours have the variable, and a program's home is its working folder.
            if any(str(folder) in value for value in process.environ().values()):
                found.append(process)
    return found


def wait_until_it_hangs(process, scratch):
    deadline = time.monotonic() + 90
    while not any("hangs" in files for *_rest, files in os.walk(scratch["TMPDIR"])):
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            pytest.fail("the program never started")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("suffix", "body", "verdict"),
    [pytest.param(*one, id=name + one[0], marks=marks(name, one[0])) for name, *one in MISBEHAVING],
)
def test_verdict(tmp_path, scratch, suffix, body, verdict):
    # `snake` has less memory to fill. A file in a folder is not tried on other problems.
    number = "3190" if verdict == "memory-limit" else "17135"
    program = saved(tmp_path / number / f"Main{suffix}", WRAPPERS[suffix].format(body))
    given = number, program.parent
    options = "--no-spoilers", "--time-limit", "0.3" if verdict == "time-limit" else "10"
    assert check(*given, *options, **scratch)["verdict"] == verdict


def test_escape_codes_are_shown_as_text(tmp_path):
    text = r"import sys; print('\x1b[2J\x07'); sys.exit('\x1b]0;title\x07')"
    report = gridsiege("check", "castle", saved(tmp_path / "a.py", text), "--no-spoilers").stdout
    assert "\\x1b[2J\\x07" in report and "\x1b" not in report


@needs_posix("signals between processes")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_keeps_the_results_so_far(tmp_path, scratch, number):
    # More quick programs than workers, so one has finished before the hanging one starts.
    quick = [saved(tmp_path / f"{n}.py", "print(-1)") for n in range(9)]
    files = *quick, saved(tmp_path / "b.py", SPAWN + HANG)
    command = [*COMMAND, "check", "castle", *files, "--json", "--time-limit", "99"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT | scratch) as process:
        wait_until_it_hangs(process, scratch)
        process.send_signal(number)
        results = json.load(process.stdout)["results"]
    assert process.returncode == 130 and results
    assert all(result["counterexample"]["got"] == "-1\n" for result in results)


def test_a_program_ends_when_we_are_killed(tmp_path, scratch):
    command = [*COMMAND, "check", "castle", saved(tmp_path / "a.py", HANG), "--time-limit", "99"]
    with subprocess.Popen(command, env=ENVIRONMENT | scratch) as process:
        wait_until_it_hangs(process, scratch)
        left = marked_processes(scratch["TMPDIR"])
        process.kill()
    assert len(left) > 1 and not psutil.wait_procs(left, timeout=30)[1]
