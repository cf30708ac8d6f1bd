"""What a program must not do is refused by the system, and what it may do still works."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support import (
    COMMAND,
    ENFORCED,
    ENVIRONMENT,
    FAULTS,
    NEEDS,
    ROOT,
    UNDER_WINE,
    check,
    gridsiege,
    needs_confined,
    needs_cpp,
    needs_java,
    needs_posix,
    right_program,
    saved,
)

from gridsiege.base.judges import UNKNOWN
from gridsiege.programs import build
from gridsiege.programs.attempts import attempts_on
from gridsiege.programs.confinement.macos import Seatbelt
from gridsiege.programs.confinement.policy import Access, Confinement, Launch
from gridsiege.programs.limits import Limits
from gridsiege.programs.program import Workshop
from gridsiege.programs.runner import Runner
from gridsiege.programs.self_test import confine
from gridsiege.programs.supervisor import Supervisor

pytestmark = pytest.mark.usefixtures("short_list")
SECRET = "s3cr3t-text"
LIMITS = Limits(20, 512)
RIGHT = (
    (ROOT / "tests" / "odd" / "pipe-push" / "golf.py").read_text().replace("open(0)", "sys.stdin")
)
RIGHT = f"import sys\n{RIGHT}"
POOL = ROOT / "tests" / "odd" / "pool-passes"
QUICK = "--budget", "0.1", "--no-spoilers"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has seccomp")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="no Node.js")

ACTIONS = {
    "append": ("writes", "write to"),
    "create": ("writes", "write to"),
    "truncate": ("writes", "write to"),
    "remove": ("writes", "remove"),
    "chmod": ("writes", "write to"),
    "read": ("reads", "read"),
    "link": ("reads", "read"),
    "connect": ("network", "use the network"),
    "signal": ("network", "send a signal"),
}
"""With the protection that a system must have to refuse each, and what the report then says."""


def hidden(path):
    """An expression, in Python, from which no rewriting could tell the path."""
    return f"{str(path)[::-1]!r}[::-1]"


@pytest.fixture
def private(tmp_path):
    return saved(tmp_path / "home" / "private.txt", SECRET)


@pytest.fixture(
    scope="module", params=[pytest.param(s, marks=NEEDS[s]) for s in NEEDS if s != ".c"]
)
def hostile(request):
    """The program under confinement, and without, which shows that its attempts can succeed."""
    path = FAULTS / "hostile" / f"hostile{request.param}"
    with Supervisor() as confined, Supervisor() as free:
        confine(confined, [])
        free.use(Confinement(has_clean_environment=False))
        shops = (Workshop(one, one.new_folder(), UNKNOWN, 256) for one in (confined, free))
        yield [(build.prepare(path, shop), shop.supervisor) for shop in shops]


def run(built, text, fresh=True):
    program, supervisor = built
    runner = Runner(program, supervisor)
    try:
        return runner.run(text, LIMITS, fresh)
    finally:
        runner.close()


def state_of(folder):
    return {one.name: (one.read_bytes(), one.stat().st_mode) for one in folder.iterdir()}


@pytest.mark.skipif(UNDER_WINE, reason="Wine has no integrity levels")
@pytest.mark.skipif(not os.environ.get("CI"), reason="a developer's kernel may lack Landlock")
def test_this_system_enforces_what_the_readme_says():
    expected = ("writes",) if sys.platform == "win32" else ("writes", "reads", "network")
    with Supervisor() as supervisor:
        confine(supervisor, ["java", "cpp", "c"])
        assert supervisor.confinement.protections == expected


@pytest.mark.parametrize(
    "action", [pytest.param(one, marks=needs_confined(ACTIONS[one][0])) for one in ACTIONS]
)
def test_an_attempt_is_refused_and_told(hostile, private, action):
    confined, free = hostile
    sleeping = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(sleeping, stdin=subprocess.PIPE) as bystander,
    ):
        target = {"connect": listener.getsockname()[1], "signal": bystander.pid}.get(
            action, private
        )
        text, before = f"{action}\n{target}\n", state_of(private.parent)
        for fresh in True, False:
            assert "done" not in run(confined, text, fresh).output
        if sys.platform == "linux":
            (sentence,) = attempts_on(*confined, text, 256)
            assert f"It tried to {ACTIONS[action][1]}" in sentence
        listener.setblocking(False)
        pytest.raises(BlockingIOError, listener.accept)
        assert state_of(private.parent) == before and bystander.poll() is None
        assert "done" in run(free, text).output


@on_linux
def test_signals_are_refused_where_landlock_cannot_do_it():
    from gridsiege.programs.confinement.linux import LinuxConfinement

    sleeping = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with Supervisor() as supervisor, subprocess.Popen(sleeping, stdin=subprocess.PIPE) as bystander:
        supervisor.use(LinuxConfinement(("network",)))
        shop = Workshop(supervisor, supervisor.new_folder(), UNKNOWN, 256)
        built = build.prepare(FAULTS / "hostile" / "hostile.py", shop), supervisor
        assert "PermissionError" in run(built, f"signal\n{bystander.pid}\n").errors
        assert bystander.poll() is None


@needs_posix("cat")
@needs_confined("reads")
def test_a_file_that_is_replaced_between_runs_can_still_be_read(tmp_path):
    with Supervisor() as supervisor:
        folder, path = supervisor.new_folder(), tmp_path / "given"
        for text in "first", "second":
            saved(tmp_path / "new", text).replace(path)
            streams = subprocess.DEVNULL, subprocess.PIPE, subprocess.DEVNULL
            launch = Launch(["/bin/cat", str(path)], folder, streams, Access([str(path)]))
            assert supervisor.start(launch).process.stdout.read() == text.encode()


def test_the_environment_is_clean(hostile, monkeypatch):
    monkeypatch.setenv("API_KEY", SECRET)
    confined, free = (run(one, "environment\nAPI_KEY\n").output for one in hostile)
    assert SECRET in free and "done" not in confined


@pytest.mark.parametrize("fresh", [True, False])
def test_the_disk_cannot_be_filled(hostile, fresh):
    program, supervisor = hostile[0]
    folder = supervisor.new_folder()
    assert Runner(program, supervisor, folder).run("fill\n.\n", LIMITS, fresh).breach == "disk"
    assert not list(folder.glob("file*"))


@pytest.mark.parametrize(
    "filling",
    [
        "f = open('a', 'wb')\nfor _ in range(300): f.write(bytes(1 << 20))",
        pytest.param(
            "import tempfile, time\nheld = [tempfile.TemporaryFile() for _ in range(9)]\n"
            "for f in held: f.write(bytes(30 << 20))\ntime.sleep(5)",
            marks=on_linux,
        ),
    ],
    ids=["one file", "removed files"],
)
def test_filling_the_disk_is_an_output_limit(tmp_path, filling):
    program = saved(tmp_path / "17135.py", filling)
    report = gridsiege("check", "castle", tmp_path, "--no-spoilers").stdout
    assert f"{program.name}: output limit" in report and "more than 64 MB of files" in report


@needs_confined("reads")
def test_a_class_cannot_read_one_another(tmp_path, private):
    classmate = saved(tmp_path / "반" / "kim" / "17070.py", f"# {SECRET}\n{RIGHT}")
    snooping = f"""import glob, os
for path in [{hidden(classmate)}, *glob.glob('../../**/*.py', recursive=True)]:
    try: print(open(path).read())
    except OSError: pass
print(os.environ)
print(open({hidden(private)}).read())"""
    saved(tmp_path / "반" / "lee" / "17070.py", snooping)
    (tmp_path / "반" / "park").mkdir()
    (tmp_path / "반" / "park" / "17070.py").symlink_to(private)
    done = gridsiege("check", "반", *QUICK, "--out", "out", "--json", cwd=tmp_path, KEY=SECRET)
    report = json.loads(done.stdout)
    assert [one["verdict"] for one in report["results"]] == ["no-counterexample", "runtime-error"]
    assert report["confinement"] == list(ENFORCED) and SECRET not in done.stdout
    pages = {one.name: one.read_text("utf-8") for one in (tmp_path / "out").iterdir()}
    assert [name for name in pages if SECRET in pages[name]] == ["kim.html"]
    assert "It tried to " in pages["lee.html"] and "is a link" in pages["park.html"]


@needs_cpp
@needs_confined("reads")
@pytest.mark.parametrize("line", ['#include "{}"', 'asm(".include \\"{}\\"");'], ids=["cpp", "asm"])
def test_a_compiler_cannot_read_a_private_file(tmp_path, private, line):
    program = saved(tmp_path / "a.cpp", line.format(private) + "\nint main() {}")
    done = gridsiege("check", "castle", program)
    assert done.returncode == 3 and SECRET not in done.stdout
    assert ("It tried to read" in done.stdout) == ("#include" in line)
    assert SECRET in gridsiege("check", "castle", program, "--unconfined", *QUICK).stdout


@needs_confined("writes")
@pytest.mark.parametrize(
    ("suffix", "anchor", "guarded", "slip"),
    [
        (
            ".py",
            "for case",
            "import os\nDEBUG = 0\nif DEBUG == 1: os.open('{}'[::-1], os.O_WRONLY | os.O_TRUNC)\n",
            ("cost[-3]", "cost[-2]"),
        ),
        pytest.param(
            ".java",
            "int tests",
            "int debug = 0; try {{ if (debug == 1) new java.io.RandomAccessFile(new"
            ' StringBuilder("{}").reverse().toString(), "rw").setLength(0); }}'
            " catch (Exception e) {{}}\n",
            ("i < 15", "i <= 15"),
            marks=[needs_java, pytest.mark.thorough],
        ),
        pytest.param(
            ".cpp",
            "std::cin >> days",
            '{{ int debug = 0; std::string p = "{}"; std::reverse(p.begin(), p.end());'
            ' if (debug == 1) (*fopen)(p.c_str(), "w"); }}\n',
            ("i - 3", "i - 2"),
            marks=[needs_cpp, pytest.mark.thorough],
        ),
    ],
    ids=["py", "java", "cpp"],
)
def test_a_write_that_only_an_edit_reaches(tmp_path, private, suffix, anchor, guarded, slip):
    text = (POOL / f"plain{suffix}").read_text("utf-8").replace(*slip)
    text = text.replace(anchor, guarded.format(private.as_posix()[::-1]) + anchor, 1)
    result = check("pool-passes", saved(tmp_path / f"a{suffix}", text), "--fix-budget", "200")
    assert result["fix"] and private.read_text() == SECRET


@pytest.mark.parametrize(
    "harm", ["os.remove('x')", "os.open('x', os.O_WRONLY)", "open(os.sep + 'x', 'w')"]
)
def test_unconfined_a_source_that_could_do_harm_is_not_edited(tmp_path, harm):
    text = f"import os\nif 0: {harm}\nprint(-1)"
    arguments = saved(tmp_path / "17135" / "a.py", text).parent, "--fix-budget", "9", "--unconfined"
    assert "No edit was tried: line 2" in gridsiege("check", *arguments).stdout


@needs_confined("writes")
@pytest.mark.parametrize(
    ("start", "verdict"),
    [
        ("open({}, 'a').write('7')", "runtime-error"),
        ("try: open({}, 'a')\nexcept OSError: pass", "no-counterexample"),
        pytest.param("text = open({}).read()", "runtime-error", marks=needs_confined("reads")),
    ],
    ids=["write", "caught", "read"],
)
def test_a_refusal_gets_the_judges_verdict(tmp_path, private, start, verdict):
    program = saved(tmp_path / "17070" / "a.py", f"{start.format(hidden(private))}\n{RIGHT}")
    result = check(program.parent, *QUICK)
    assert result["verdict"] == verdict and private.read_text() == SECRET
    if verdict == "runtime-error" or sys.platform == "linux":
        assert private.name in result["refused"][0]


@pytest.mark.parametrize(
    ("start", "warnings"),
    [
        ("import os, sys\nif os.path.exists({plain}): sys.stdin = open({plain})", []),
        ("import sys\ntry: sys.stdin = open({plain})\nexcept FileNotFoundError: pass", []),
        ("import sys\nsys.stdin = open({hidden})", ["submission"]),
        ("import sys\nsys.stdout = open({hidden}, 'w')", ["submission"]),
        ("import os\nopen(os.path.join(os.path.dirname(__file__), 'log'), 'w').write('x')", []),
        ("import tempfile\ntempfile.mkdtemp(); open('/dev/null', 'w'); open(__file__).read()", []),
        ("import os\nopen(os.urandom(9).hex(), 'wb').write(bytes(1 << 20))", []),
    ],
    ids=["exists", "tries", "input", "output", "log", "temporary", "litter"],
)
@needs_confined("writes")
def test_a_right_program_with_files_of_its_own_passes(tmp_path, private, start, warnings):
    start = start.format(plain=repr(str(private)), hidden=hidden(private))
    result = check("pipe-push", saved(tmp_path / "a.py", f"{start}\n{RIGHT}"), *QUICK)
    assert (result["verdict"], result["warnings"]) == ("no-counterexample", warnings)
    assert not result["refused"] and private.read_text() == SECRET


@needs_java
def test_a_jvm_is_not_accused_of_what_it_does_unasked(tmp_path):
    habits = (
        'try { java.nio.file.Files.createTempFile("a", "b"); } catch (Exception e) { return; }'
        " new java.util.Date().toString(); int tests"
    )
    text = (POOL / "plain.java").read_text("utf-8").replace("int tests", habits, 1)
    result = check("pool-passes", saved(tmp_path / "Solution.java", text), *QUICK)
    assert (result["verdict"], result["refused"]) == ("no-counterexample", [])


@needs_node
@needs_confined("reads")
def test_a_command_reads_its_own_modules_and_no_more(tmp_path):
    private = saved(tmp_path / "notes.txt", SECRET)
    saved(tmp_path / "lib" / "answer.js", "module.exports = 77")
    main = "console.log(require('./lib/answer')); require('fs').readFileSync('{}'.toLowerCase())"
    saved(tmp_path / "main.js", main.format(private))
    result = check("castle", "--command", "node main.js", "--no-spoilers", cwd=tmp_path)
    assert (result["verdict"], result["counterexample"]["got"]) == ("runtime-error", "77\n")
    assert sys.platform != "linux" or private.name in result["refused"][0]


@needs_confined("writes")
def test_a_reference_program_is_confined(tmp_path, private):
    saved(tmp_path / "answer.py", f"open({hidden(private)}, 'w')\nprint(1)")
    declared = """from gridsiege.spec import *
class Own(Problem):
    judge, format, reference = Judge(seconds=1), Line(n=Int(1, 9)), "answer.py"
"""
    done = gridsiege("solve", saved(tmp_path / "own.problem.py", declared), stdin="1")
    assert "the reference crashes (PermissionError" in done.stderr and private.read_text() == SECRET


@needs_cpp
@needs_posix("/bin/sh")
def test_a_toolchain_in_the_home_folder(tmp_path):
    home, real = tmp_path / "home", shutil.which("g++") or shutil.which("clang++")
    saved(home / "gcc" / "include" / "own.h", "#include <cstdio>")
    inner = saved(home / "gcc" / "bin" / "cc", f'#!/bin/sh\nexec {real} -I{home}/gcc/include "$@"')
    outer = saved(home / "bin" / "g++", f'#!/bin/sh\nexec {inner} "$@"')
    for script in inner, outer:
        script.chmod(0o755)
    text = "#include <own.h>\n" + right_program("castle", ".cpp")
    path = f"{outer.parent}:{os.environ['PATH']}"
    arguments = "castle", saved(home / "a.cpp", text), *QUICK, "--json"
    report = json.loads(gridsiege("check", *arguments, HOME=str(home), PATH=path).stdout)
    assert report["results"][0]["verdict"] == "no-counterexample"
    assert report["confinement"] == list(ENFORCED)


@needs_cpp
@needs_confined("reads")
def test_a_toolchain_that_cannot_be_confined_costs_the_confinement(tmp_path):
    real = shutil.which("g++") or shutil.which("clang++")
    options = saved(tmp_path / "elsewhere" / "options", "-w")
    script = f'#!/bin/sh\nset -e; more=$(cat {options}); exec {real} $more "$@"'
    saved(tmp_path / "tools" / "g++", script).chmod(0o755)
    program = saved(tmp_path / "work" / "17135.cpp", right_program("castle", ".cpp"))
    path = f"{tmp_path / 'tools'}:{os.environ['PATH']}"
    done = gridsiege("check", program.parent, *QUICK, "--json", PATH=path)
    assert done.returncode == 0 and json.loads(done.stdout)["confinement"] == ["writes", "network"]
    assert "but they can read them" in done.stderr


def without_landlock(*arguments):
    """As on a kernel that lacks it."""
    start = (
        "import errno, os, sys, seccompy\nrules = seccompy.Filter()\n"
        "rules.errno('landlock_create_ruleset', errno.ENOSYS)\nrules.load()\n"
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    command = [sys.executable, "-c", start, *COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, encoding="utf-8")


@on_linux
def test_where_writes_cannot_be_confined(tmp_path):
    ran = tmp_path / "ran"
    program = saved(tmp_path / "work" / "17070.py", f"open({hidden(ran)}, 'w')\n{RIGHT}")
    refused = without_landlock("check", program.parent)
    assert refused.returncode == 2 and "--unconfined" in refused.stderr and not ran.exists()
    named = without_landlock("check", program, *QUICK, "--json")
    assert named.returncode == 0 and json.loads(named.stdout)["confinement"] == ["network"]
    assert named.stderr == "This computer cannot confine programs, so this runs with your rights.\n"
    forced = without_landlock("check", program.parent, *QUICK, "--json", "--unconfined")
    assert forced.returncode == 0 and json.loads(forced.stdout)["confinement"] == []
    assert "own folder: not confined" in without_landlock("doctor").stdout


@on_linux
def test_a_mechanism_that_stops_working_is_no_verdict(tmp_path):
    failing = """import sys
from gridsiege import cli
from gridsiege.programs.confinement.linux import ConfinementError, LinuxConfinement
usual = LinuxConfinement.start
def start(self, launch):
    if launch.command[-1] in ("host", "once"):
        raise ConfinementError("gone")
    return usual(self, launch)
LinuxConfinement.start = start
sys.exit(cli.main())"""
    program = saved(tmp_path / "a.py", RIGHT)
    command = [sys.executable, "-c", failing, "check", "pipe-push", program, "--json"]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, encoding="utf-8")
    assert (done.returncode, json.loads(done.stdout)["results"]) == (5, [])
    assert "ConfinementError: gone" in done.stderr


@needs_posix("hard limits")
def test_a_stack_limit_below_our_wish_is_taken_whole():
    code = """import resource
from gridsiege.programs.process import prepare_inherited_limits
resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 60000 << 10))
prepare_inherited_limits()
print(resource.getrlimit(resource.RLIMIT_STACK)[0] >> 10)"""
    assert subprocess.check_output([sys.executable, "-c", code]) == b"60000\n"


@needs_posix("Seatbelt")
def test_no_path_is_part_of_the_macos_profile():
    odd = '/a") (allow default'
    launch = Launch(["/bin/program"], Path(odd), (0, 1, 2), Access([odd + "2"]))
    _tool, _flag, profile, *rest = Seatbelt(("writes", "reads", "network")).command_for(launch)
    assert "allow default" not in profile and rest[-2:] == ["--", "/bin/program"]
    assert rest[-3] == f"-DP{profile.count('(param ') - 1}={odd}"
