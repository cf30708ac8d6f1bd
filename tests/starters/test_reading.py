"""Every starter builds, reads each value of its inputs, and prints in the judge's form."""

import ast
import io
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest
from starters.probe import (
    CPP_SUPPORT,
    EVERY,
    JAVA_SUPPORT,
    PYTHON_SUPPORT,
    assert_right,
    probed,
    trials,
)
from support import needs_cpp, needs_java, saved

from gridsiege.programs.languages.cpp.toolchain import find_cpp
from gridsiege.programs.languages.java.toolchain import find_jdk
from gridsiege.starters import starter
from gridsiege.starters.cpp import CppWriter
from gridsiege.starters.remarks import Remarks

RUN_ALL = """
import java.io.*;

public class RunAll {
    public static void main(String[] args) throws Exception {
        for (String job : java.nio.file.Files.readAllLines(new File("jobs").toPath())) {
            String name = job.split(" ")[0], file = job.split(" ")[1];
            try (InputStream in = new FileInputStream(file);
                    PrintStream out = new PrintStream(file + ".out", "UTF-8");
                    PrintStream err = new PrintStream(
                        new BufferedOutputStream(new FileOutputStream(file + ".err")),
                        false, "UTF-8")) {
                System.setIn(in);
                System.setOut(out);
                System.setErr(err);
                probe.Probe.turn = 0;
                try {
                    Class.forName(name).getMethod("main", String[].class)
                        .invoke(null, (Object) args);
                } catch (Exception error) {
                    error.printStackTrace();
                }
            }
        }
    }
}
"""
CPP_FLAGS = "-std=c++14", "-pedantic-errors", "-Wall", "-Werror"


def run(*words, cwd, stdin=""):
    done = subprocess.run(words, cwd=cwd, input=stdin.encode(), capture_output=True, timeout=500)
    output, errors = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert done.returncode == 0, errors[:3000]
    return output, errors


def javac(*files, cwd):
    jdk = find_jdk()
    release = ("--release", "8") if jdk.major > 8 else ()
    run(jdk.path, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", *release, *files, cwd=cwd)


def java():
    return find_jdk().java, "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", "."


def assert_reads(problem, language, *command, cwd):
    for trial in trials(problem):
        assert_right(problem, trial, *run(*command, cwd=cwd, stdin=trial.text), language)


@needs_java
def test_java(tmp_path):
    saved(tmp_path / "probe" / "Probe.java", "package probe;" + JAVA_SUPPORT)
    files, jobs = [saved(tmp_path / "RunAll.java", RUN_ALL).name], {}
    for number, problem in enumerate(EVERY):
        files.append(f"p{number}/{starter(problem, 'java').name}")
        text = f"package p{number}; import probe.Probe;\n{probed(problem, 'java')}"
        name = saved(tmp_path / files[-1], text).stem
        for trial in trials(problem):
            file = saved(tmp_path / f"input{len(jobs)}", trial.text)
            jobs[f"p{number}.{name} {file.name}"] = problem, trial, file
    saved(tmp_path / "jobs", "\n".join(jobs))
    javac("probe/Probe.java", *files, cwd=tmp_path)
    run(*java(), "RunAll", cwd=tmp_path)
    for problem, trial, file in jobs.values():
        printed = (file.with_suffix(suffix).read_text("utf-8") for suffix in (".out", ".err"))
        assert_right(problem, trial, *printed, "java")


@needs_cpp
def test_cpp(tmp_path):
    spaces = [f"namespace p{n} {{\n{probed(one, 'cpp')}}}\n" for n, one in enumerate(EVERY)]
    mains = ", ".join(f"p{n}::main" for n in range(len(EVERY)))
    main = f"int (*mains[])() = {{{mains}}};\n"
    main += "int main(int, char** words) { return mains[std::stoi(words[1])](); }\n"
    saved(tmp_path / "all.cpp", CPP_SUPPORT + "".join(spaces) + main)
    run(find_cpp().path, *CPP_FLAGS, "-o", "all.exe", "all.cpp", cwd=tmp_path)
    for number, problem in enumerate(EVERY):
        assert_reads(problem, "cpp", tmp_path / "all.exe", str(number), cwd=tmp_path)


@needs_cpp
def test_no_global_of_cpp_clashes_with_the_library(tmp_path):
    """In a namespace, as above, a name would hide the library's instead."""
    writers = [CppWriter(problem, Remarks("en")) for problem in EVERY]
    names = {name for one in writers for name in (*one.names.values(), *one.class_names.values())}
    headers = "algorithm array cmath cstdio cstdlib cstring ctime deque iostream list map numbers"
    lines = [f"#include <{one}>" for one in f"{headers} numeric queue set stack".split()]
    lines += ["using namespace std;", *(f"int {one};" for one in names)]
    lines += ["int main() {", *(f"{one} = 1;" for one in names), "}"]
    saved(tmp_path / "names.cpp", "\n".join(lines))
    run(find_cpp().path, "-std=c++20", "-fsyntax-only", "names.cpp", cwd=tmp_path)


def test_python(monkeypatch):
    for problem in EVERY:
        ast.parse(starter(problem, "python").text.encode(), feature_version=(3, 7))
        code = compile(PYTHON_SUPPORT + probed(problem, "python"), problem.name, "exec")
        for trial in trials(problem):
            monkeypatch.setattr(sys, "stdin", io.StringIO(trial.text))
            with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as echo:
                exec(code, {})
            assert_right(problem, trial, output.getvalue(), echo.getvalue(), "python")
            assert not sys.stdin.read().strip()


@pytest.mark.thorough
@needs_java
@needs_cpp
@pytest.mark.parametrize("problem", EVERY, ids=lambda problem: problem.name)
def test_each_as_a_program_of_its_own(problem, tmp_path):
    file = saved(tmp_path / starter(problem, "java").name, probed(problem, "java"))
    javac(file.name, saved(tmp_path / "Probe.java", JAVA_SUPPORT).name, cwd=tmp_path)
    assert_reads(problem, "java", *java(), "-Dsun.stderr.encoding=UTF-8", file.stem, cwd=tmp_path)

    saved(tmp_path / "main.cpp", CPP_SUPPORT + probed(problem, "cpp"))
    run(find_cpp().path, *CPP_FLAGS, "-o", "main.exe", "main.cpp", cwd=tmp_path)
    assert_reads(problem, "cpp", tmp_path / "main.exe", cwd=tmp_path)

    saved(tmp_path / "main.py", PYTHON_SUPPORT + probed(problem, "python"))
    python = shutil.which("pypy3") or sys.executable
    assert_reads(problem, "python", python, "-X", "utf8", "main.py", cwd=tmp_path)
