"""Everyone has a row of their own, in every output."""

import csv
import io
import json
import subprocess
import sys

import pytest
from support import (
    ENVIRONMENT,
    GAMES,
    ROOT,
    gridsiege,
    needs_java,
    needs_posix,
    saved,
    zipped,
)

from gridsiege.check.result import Person, Report, Result
from gridsiege.reports import data, sheet

pytestmark = pytest.mark.usefixtures("short_list")
ODD = ROOT / "tests" / "odd"
POOL = (ODD / "pool-passes" / "plain.py").read_text()
WRONG_POOL = POOL.replace("cost[-3]", "cost[-2]")
PIPE = (ODD / "pipe-push" / "golf.py").read_text()
QUICK = "--budget", "0.1", "--no-spoilers"


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_zip_of_zips_is_graded_by_person(tmp_path):
    first = {"수영장.py": POOL + "# SWEA", "17070.py": PIPE, "a.py": "", "17070.kt": ""}
    second = {"swea_1952.py": WRONG_POOL, "17070.hwp": ""}
    inner = {"03_김민수.zip": zipped(first), "17_김민수.zip": zipped(second), "bad.zip": b"no"}
    inner |= {"kim/Main.java.txt": "", "lee/README.md": "", "park/17070.py": "def", "cho/": ""}
    (tmp_path / "반.zip").write_bytes(zipped(inner))
    outputs = "--csv", "a.csv", "--out", "out", "--html", "a.html"
    done = gridsiege("check", "반.zip", *QUICK, *outputs, cwd=tmp_path)
    rows = table((tmp_path / "a.csv").read_bytes())
    assert [list(row.values())[:4] for row in rows] == [
        ["03_김민수", "2", "no counterexample", "no counterexample"],
        ["17_김민수", "0", "not judged", "wrong answer"],
        ["bad", "", "", ""],
        ["cho", "", "", ""],
        ["kim", "", "", ""],
        ["lee", "", "", ""],
        ["park", "0", "build error", ""],
    ]
    found = "17070.hwp", "bad.zip", "it is empty", "Main.java.txt", "README.md"
    for row, said in zip(rows[1:], found, strict=False):
        assert said in row["Note"] and row["Note"] in done.stdout
        assert said in (tmp_path / "a.html").read_text("utf-8")
        page = (tmp_path / "out" / f"{row['Name']}.html").read_text("utf-8")
        assert said in page and "03_김민수" not in page


def test_a_roster_lists_who_is_absent(tmp_path):
    saved(tmp_path / "c" / "20230003_swea1952.py", POOL)
    saved(tmp_path / "c" / "김민수_swea1952.py", WRONG_POOL)
    names = "학번,이름\n20230003,김민수\n20230017,김민수\n20230005,=이영희\n"
    saved(tmp_path / "names.csv", names, "cp949")
    options = "--roster", "names.csv", "--csv", "a.csv", "--out", "out", "--json"
    report = json.loads(gridsiege("check", "c", *QUICK, *options, cwd=tmp_path).stdout)
    assert [one["person"] for one in report["results"]] == ["김민수 (20230003)", None]
    assert [(one["id"], one["status"], one["score"]) for one in report["people"]] == [
        ("20230003", "graded", 1),
        ("20230017", "absent", None),
        ("20230005", "absent", 0),
        (None, "graded", 0),
    ]
    rows = table((tmp_path / "a.csv").read_bytes())
    assert "clearer name" in rows[1]["Note"] and "may be theirs" in rows[2]["Note"]
    assert (rows[3]["Name"], rows[3]["Verdict"]) == ("'=이영희", "nothing handed in")
    pages = sorted(page.name for page in (tmp_path / "out").glob("*.html"))
    assert pages == ["김민수_20230003.html", "김민수_unclear.html"]


@needs_java
def test_another_persons_file_is_no_part_of_a_build(tmp_path):
    text = (ODD / "pool-passes" / "plain.java").read_text().replace("public class", "class")
    text = text.replace("int tests", "new Helper(); int tests", 1)
    for name in "kim_swea1952.java", "lee/swea1952.java":
        saved(tmp_path / name, text)
    saved(tmp_path / "park_swea1952.java", text + "class Helper {}")
    saved(tmp_path / "lee" / "Helper.java", "class Helper {}")
    results = json.loads(gridsiege("check", tmp_path, *QUICK, "--json").stdout)["results"]
    failed = {one["person"]: one["verdict"] == "build-error" for one in results}
    assert failed == {"kim": True, "lee": False, "park": False}


def test_whoever_was_not_checked_has_no_score():
    bricks, castle = GAMES
    kim, lee, park = map(Person, ("kim", "lee", "park"))
    findings = Report(
        [
            Result(bricks, "a.py", 1, kim, verdict="no-counterexample"),
            Result(castle, "b.py", 1, lee, verdict="wrong-answer"),
            Result(castle, "c.py", 1, lee),
            Result(castle, "d.java", 1, park, verdict="build-error", lacks_toolchain=True),
        ]
    )
    rows = [(row["Score"], row["17135"]) for row in table(sheet.as_csv(findings))]
    assert rows == [("1", ""), ("", "not checked"), ("", "not checked")]
    report = json.loads(data.as_json(None, findings))
    assert [one["status"] for one in report["people"]] == ["graded", "not-checked", "not-checked"]


def test_a_fault_of_ours_costs_one_row(tmp_path):
    failing = """import sys
from gridsiege import cli
from gridsiege.programs import build
usual = build.prepare
build.prepare = lambda path, *rest: 1 / 0 if "lee" in path.name else usual(path, *rest)
sys.exit(cli.main())"""
    files = [saved(tmp_path / f"{name}_17070.py", PIPE) for name in ("kim", "lee")]
    command = [sys.executable, "-c", failing, "check", *files, *QUICK, "--json"]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, encoding="utf-8")
    assert done.returncode == 5 and "ZeroDivisionError" in done.stderr
    assert [one["score"] for one in json.loads(done.stdout)["people"]] == [1, None]


def test_a_second_run_leaves_nothing_stale(tmp_path):
    for name in "kim", "lee", "park":
        saved(tmp_path / "c" / name / "swea1952.py", WRONG_POOL)
    gridsiege("check", "c", *QUICK, "--out", "out", cwd=tmp_path)
    first = (tmp_path / "out" / "kim.html").read_bytes()
    saved(tmp_path / "c" / "kim" / "swea1952.py", POOL)
    saved(tmp_path / "out" / "lee.html", "my remarks")
    (tmp_path / "c" / "park").rename(tmp_path / "c" / "cho")
    done = gridsiege("check", "c", *QUICK, "--out", "out", cwd=tmp_path)
    pages = sorted(page.name for page in (tmp_path / "out").glob("*.html"))
    assert pages == ["cho.html", "kim.html", "lee-2.html", "lee.html"]
    assert (tmp_path / "out" / "earlier-1" / "kim.html").read_bytes() == first
    assert "earlier-1" in done.stderr and "edited: lee.html" in done.stderr


@needs_posix("modes")
def test_a_file_of_the_users_own_is_kept(tmp_path):
    program, own = saved(tmp_path / "a.py", WRONG_POOL), saved(tmp_path / "grades.csv", "mine")
    own.chmod(0o600)
    cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = gridsiege("check", "pool-passes", program, *QUICK, "--csv", own, **cache)
    kept = tmp_path / "grades.kept-1.csv"
    assert kept.read_text() == "mine" and str(kept) in done.stderr
    assert own.stat().st_mode & 0o777 == kept.stat().st_mode & 0o777 == 0o600
    gridsiege("check", "pool-passes", saved(program, POOL), *QUICK, "--csv", own, **cache)
    assert "no counterexample" in own.read_text() and len(list(tmp_path.glob("*.csv"))) == 2
