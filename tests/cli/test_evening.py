"""--watch and --submission."""

import subprocess

import pytest
from support import (
    COMMAND,
    ENVIRONMENT,
    ROOT,
    gridsiege,
    needs_cpp,
    needs_java,
    not_under_wine,
    saved,
)

pytestmark = pytest.mark.usefixtures("short_list")
PLAIN = ROOT / "tests" / "odd" / "pool-passes"
HABITS = {
    ".py": {"for case": "import sys\nsys.stdin = open('in.txt')\nfor case"},
    ".java": {
        "import java": "package 연습;\nimport java",
        "Solution": "수영장",
        "args) {": 'args) throws Exception {\nSystem.setIn(new java.io.FileInputStream("in.txt"));',
    },
    ".cpp": {"int main() {": 'void main() {\nFILE* f; freopen_s(&f, "in.txt", "r", stdin);'},
}


@pytest.mark.parametrize(
    "suffix",
    [".py", pytest.param(".java", marks=needs_java), pytest.param(".cpp", marks=needs_cpp)],
)
def test_the_copy_is_one_that_the_judge_takes(tmp_path, suffix):
    text = (PLAIN / f"plain{suffix}").read_text()
    for old, new in HABITS[suffix].items():
        text = text.replace(old, new)
    program = saved(tmp_path / f"수영장{suffix}", text, "cp949")
    done = gridsiege("check", "1952", program, "--budget", ".1", "--submission", tmp_path / "out")
    assert "would refuse" in done.stdout and "Ready to submit" in done.stdout
    copy = (tmp_path / "out" / f"Solution{suffix}").read_text("utf-8")
    assert not any(
        word in copy for word in ("in.txt", "package", "수영장", "sys", "_s(", "void main()")
    )


def test_the_copy_holds_no_fix_and_replaces_no_other_file(tmp_path):
    text = (PLAIN / "plain.py").read_text().replace("cost[-3]", "cost[-2]")
    program = saved(tmp_path / "Solution.py", text)
    command = "check", "pool-passes", program, "--budget", ".2", "--submission"
    done = gridsiege(*command, tmp_path / "out")
    assert done.returncode == 1 and "holds no fix" in done.stdout
    assert (tmp_path / "out" / "Solution.py").read_text() == text
    done = gridsiege(*command, tmp_path, "--force")
    assert done.returncode == 2 and "not ours" in done.stderr


@not_under_wine("lacks bcryptprimitives.dll, which watchfiles loads")
def test_a_save_rechecks_the_earlier_failure_first(tmp_path):
    right = (PLAIN / "plain.py").read_text()
    program = saved(tmp_path / "swea_1952.py", right.replace("cost[-3]", "cost[-2]"))
    command = [*COMMAND, "check", program, "--watch", "--no-spoilers", "--budget", ".2"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=ENVIRONMENT, **streams) as process:

        def until_it_waits():
            lines = []
            while (line := process.stdout.readline()) and "Watching" not in line:
                lines.append(line)
            return "".join(lines)

        try:
            *report, verdict, failing = until_it_waits().splitlines()
            assert report[0].endswith("wrong answer") and verdict.endswith(report[0])
            assert failing.startswith("- Failing input: 1 / ")
            saved(tmp_path / "new", right).replace(program)
            again = until_it_waits()
            assert again.index("answers this input rightly") < again.index("no counterexample")
            assert again.endswith("swea_1952.py: no counterexample\n")
        finally:
            process.kill()
