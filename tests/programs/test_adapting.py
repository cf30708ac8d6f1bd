"""Files as they lie in students' repositories."""

import re
import sys

import pytest
from support import check, gridsiege, needs_cpp, needs_java, needs_posix, right_program, saved

from gridsiege.programs.languages.java.toolchain import find_jdk

pytestmark = pytest.mark.usefixtures("short_list")
JAVA, CPP, PYTHON = (right_program("castle", suffix) for suffix in (".java", ".cpp", ".py"))
FIXED = r'"C:\\Users\\학생\\입력 (1).txt"'


def in_main(text, statement):
    changed, count = re.subn(r"\bmain\(.*\{", lambda match: match[0] + statement, text)
    assert count == 1
    return changed


def report_on(path, text, encoding="utf-8", **environment):
    before = saved(path, text, encoding).read_bytes()
    done = gridsiege("check", "castle", path, "--budget", "0.3", "--no-spoilers", **environment)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]
    return done


@needs_java
@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig"])
def test_java_with_every_habit_under_the_c_locale(tmp_path, encoding):
    text = in_main(JAVA, f"System.setIn(new java.io.FileInputStream(new java.io.File({FIXED})));")
    text = re.sub(r"(main\(.*\))[^)]*?\{(?=System.setIn)", r"\1 throws Exception {", text, count=1)
    text = "package 백준.골드; // public class Decoy {\n" + text.replace("Main", "캐슬_디펜스")
    done = report_on(
        tmp_path / "한 글" / "다른이름.java", text.replace("\n", "\r\n"), encoding, LC_ALL="C"
    )
    assert done.returncode == 0, done.stdout
    for said in "package line", "캐슬_디펜스", "reads a fixed file", "UTF-8 copy":
        assert said in done.stdout
    refused = done.stdout.partition("would refuse")[2].partition("--submission")[0]
    assert refused.count("\n- ") == 3


@needs_java
def test_java_static_state_and_exit(tmp_path):
    text = (
        JAVA.replace("public class Main", "class Inner")
        + """
    public class Main {
        static int runs;
        public static void main(String[] a) throws Exception {
            if (runs++ == 0) Inner.main(a);
            try { System.exit(0); } finally { System.out.println("never"); }
        }
    }"""
    )
    assert report_on(tmp_path / "Main.java", text).returncode == 0


@needs_java
@pytest.mark.parametrize(
    ("statement", "status", "said"),
    [
        ("int x = 없는이름;", 3, "내풀이.java:3: error"),
        ("int[] x = {}; x[0]++;", 1, "풀이.main(내풀이.java:3)"),
    ],
)
def test_java_trouble_is_told_in_the_users_names(tmp_path, statement, status, said):
    text = f"public class 풀이 {{\npublic static void main(String[] a) {{\n{statement}\n}}}}"
    done = report_on(tmp_path / "내풀이.java", text)
    assert done.returncode == status and said in done.stdout and statement in done.stdout


@needs_cpp
def test_visual_studio_cpp(tmp_path):
    text = in_main(
        CPP, f'FILE* f; freopen_s(&f, {FIXED}, "r", stdin); memset(select, 0, 4); scanf_s("");'
    )
    text = '#include "pch.h"\n' + text.replace(
        "using namespace std;", "using namespace std; int select[3]; // 선택"
    )
    done = report_on(tmp_path / "한 글" / "캐슬.cpp", text, "cp949")
    assert done.returncode == 0 and "Visual Studio" in done.stdout and "fixed file" in done.stdout


@needs_cpp
def test_a_guarded_freopen_is_not_called_rejected(tmp_path):
    text = in_main(
        CPP,
        '\n#ifndef ONLINE_JUDGE\nfreopen("a", "r", stdin); freopen("b", "w", stdout);\n#endif\n',
    )
    done = report_on(tmp_path / "a.cpp", "#include <cstdio>\n" + text)
    assert done.returncode == 0 and "refuse" not in done.stdout


@needs_cpp
def test_waiting_for_a_key_is_left_out(tmp_path):
    done = report_on(tmp_path / "a.cpp", in_main(CPP, 'system("pause"); _getch();'))
    assert done.returncode == 0 and done.stdout.count("waits for a key") == 2


@needs_posix("/bin/sh")
def test_a_compiler_that_fails_in_silence(tmp_path):
    saved(tmp_path / "bin" / "g++", '#!/bin/sh\n[ "$1" = --version ] && echo g++').chmod(0o755)
    done = report_on(tmp_path / "a" / "a.cpp", CPP, PATH=str(tmp_path / "bin"))
    assert done.returncode == 3 and "gave no message" in done.stdout


@needs_cpp
def test_cpp_build_error(tmp_path):
    done = report_on(tmp_path / "내 풀이.cpp", "int main() {\n  return nothing;\n}")
    assert done.returncode == 3 and "내 풀이.cpp:2" in done.stdout


@needs_cpp
@needs_posix("sanitizers in MinGW")
def test_sanitizers_find_the_line(tmp_path):
    text = '#include <cstdio>\nint a[2], n;\nint main() {\nscanf("%d", &n);\nreturn a[n] | 1;}'
    assert "Your line 5" in gridsiege("check", "castle", saved(tmp_path / "a.cpp", text)).stdout


@pytest.mark.parametrize(
    ("start", "said"),
    [
        (
            f"# -*- coding: cp949 -*-\nimport sys\nsys.stdin = open({FIXED})\n",
            "Line 3 reads a fixed file",
        ),
        ("import sys\nsys.stdout = open('out.txt', 'w')\n", "Line 2 sends the answers to a file"),
        ("def f(n): return n and f(n - 1)\nf(3000)\n", "without sys.setrecursionlimit"),
        (
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1)\nf(20000)\n",
            "no proof",
        ),
        (
            "import atexit, io, os, sys\nsys.stdout = s = io.StringIO()\natexit.register(lambda:"
            " os.write(1, s.getvalue().encode()))\n",
            "no proof",
        ),
    ],
    ids=["input", "output", "recursion", "own limit", "defeats the host"],
)
def test_python(tmp_path, start, said):
    done = report_on(tmp_path / "풀이.py", start + PYTHON, "cp949")
    assert done.returncode == 0 and said in done.stdout


def test_python_trouble_is_told_in_the_users_names(tmp_path):
    assert 'File "풀이.py", line 2' in report_on(tmp_path / "풀이.py", "x = 1\nif x\n").stdout
    report = report_on(tmp_path / "풀이.py", "def f():\n    return 1 // 0\nf()\n").stdout
    assert "Your line 2\nreturn 1 // 0" in report and "launcher" not in report


@needs_posix("apt")
def test_a_missing_compiler_says_how_to_get_one(tmp_path):
    done = report_on(tmp_path / "a.cpp", CPP, PATH="")
    assert (
        done.returncode == 3
        and ("xcode-select" if sys.platform == "darwin" else "apt install") in done.stdout
    )
    assert check("castle", tmp_path / "a.cpp", PATH="")["verdict"] == "build-error"
    assert "Neither g++" in gridsiege("doctor", PATH="").stdout


@needs_java
@needs_posix("symbolic links without privileges")
def test_a_jdk_is_found_where_intellij_keeps_it(tmp_path):
    folder = tmp_path / ".jdks" / "corretto-1.8" / "bin"
    folder.mkdir(parents=True)
    for name, tool in ("javac", find_jdk().path), ("java", find_jdk().java):
        (folder / name).symlink_to(tool)
    assert str(folder) in gridsiege("doctor", PATH="", JAVA_HOME="", HOME=str(tmp_path)).stdout
