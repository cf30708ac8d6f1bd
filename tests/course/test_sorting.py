"""Which problem a file is for, and whose it is."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from support import ROOT, check, gridsiege, right_program, saved

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.course import archives
from gridsiege.course.files import Entry
from gridsiege.course.hints import Hints
from gridsiege.course.people import people
from gridsiege.programs.source import Source

POOL = (ROOT / "tests" / "odd" / "pool-passes" / "plain.py").read_text()
PIPE = (ROOT / "tests" / "odd" / "pipe-push" / "golf.py").read_text()
OTHER_JUDGES = "n = int(input())\nprint(sum(map(int, input().split())) * n)\n"
HINTS = Hints(problems.everything())
QUICK = "--budget", "0.1"


def entry(path):
    return Entry(Path(path), path, tuple(path.split("/")))


def zipped(files):
    """With names in CP949 and no flag, as Korean Windows writes them."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode("cp949"), self.flag_bits

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(Member(name), content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("s/kim/BOJ_17135.py", "", ("castle", True)),
        ("s/캐슬 디펜스/Main.py", "", ("castle", True)),
        ("s/CastleDefense.py", "", ("castle", True)),
        ("s/swea/2477.py", POOL, ("repair-shop", True)),
        ("s/2477.py", OTHER_JUDGES, ("repair-shop", False)),
        ("s/백준/2477.py", POOL, ("repair-shop", False)),
        ("s/2105/a.py", POOL, ("dessert-tour", False)),
        ("s/17135/17144.py", "", ("castle", False)),
        ("s/숫자 야구.py", "", ("baseball", False)),
        ("s/a.py", "# SWEA 1952 수영장\n", ("pool-passes", True)),
        ("s/a.py", "# 메모리 17136 KB\n", ("paper-cover", False)),
        ("s/괄호 추가하기 2.py", "", None),
        ("s/17779_게리맨더링.py", "", None),
        ("s/171350.py", "", None),
    ],
)
def test_hints(path, text, expected):
    hint = HINTS.of(entry(path), Source("a.py", "python", text))
    assert (hint and (hint.problems[0].name, hint.is_firm)) == expected


@pytest.mark.parametrize(
    ("opening", "tag", "is_firm"),
    [
        ("특이한 자석", "#", True),
        ("[모의 SW 역량테스트] 특이한 자석\n# 2026.03.02", "#", True),
        ("SWEA 4013번", "#", True),
        ("https://www.acmicpc.net/problem/17135", "", True),
        ("특이한 자석", "", False),
        ("4013", "#", False),
        ("수영장", "#", False),
        ("BOJ 4013", "#", False),
        ("캐슬 디펜스와 비슷한 문제", "", False),
        ("SWEA 1234\n# 특이한 자석", "#", False),
        ("프로그래머스\n# 캐슬 디펜스", "", False),
    ],
)
def test_a_heading_is_a_firm_hint_and_a_mention_is_not(opening, tag, is_firm):
    source = Source("Main.py", "python", f"# {opening}\nprint('{tag}', 1)\n")
    assert HINTS.of(entry("Main.py"), source).is_firm == is_firm


@pytest.mark.parametrize(
    "layout",
    [
        "study/{person}/{week}/{number}.py",
        "study/{week}/BOJ_{number}/{person}.java",
        "study/{week}/src/Main_{number}_{person}.java",
        "all.zip/{person}.zip/{number}/Main.java",
    ],
)
def test_people(layout):
    work = {
        entry(layout.format(person=person, week=f"{week}주차", number=number)): problems.find(
            number
        )
        for person in ("가나다", "kim")
        for week, number in enumerate(("17135", "17070", "17136"))
    }
    assert list(people(work, HINTS).values()) == ["가나다"] * 3 + ["kim"] * 3


def people_of(*paths):
    work = {entry(path): problems.find(re.search(r"\d{5}", path)[0]) for path in paths}
    return list(people(work, HINTS).values())


def test_one_persons_repository_is_one_row():
    plain = (f"mine/BJ{number}.java" for number in (17135, 17070, 17471, 17472))
    tries = "mine/BJ17472_prim.java", "mine/BJ17472_kruskal.java", "mine/again/BJ17135.java"
    assert set(people_of(*plain, *tries)) == {"mine"}


def test_second_tries_and_lone_solutions_in_a_study():
    usual = [f"s/{number}/{who}.py" for number in (17135, 17070, 17471) for who in ("kim", "lee")]
    odd = "s/17135/kim2.py", "s/17070/lee(dp).py", "s/17472/park.py"
    assert people_of(*usual, *odd)[len(usual) :] == ["kim", "lee", "park"]


def test_namesakes_stay_apart():
    assert people_of("s/17135/kim.py", "s/17135/kim2.py") == ["kim", "kim2"]
    both = [f"s/{number}/{who}.py" for number in (17135, 17070, 17471) for who in ("kim", "kim2")]
    assert people_of(*both) == ["kim", "kim2"] * 3


def test_with_no_hint_its_answers_tell(tmp_path):
    program = saved(tmp_path / "Main.py", POOL.replace("cost[-3]", "cost[-2]"))
    report = gridsiege("check", "Main.py", "--no-spoilers", cwd=program.parent).stdout
    assert "wrong answer" in report and "(SWEA 1952, pool-passes), as it answers" in report


@pytest.mark.parametrize("problem", [(), ("2477",)])
def test_the_other_judges_problem_is_not_blamed(tmp_path, problem):
    done = gridsiege("check", *problem, saved(tmp_path / "2477.py", OTHER_JUDGES))
    assert (done.returncode, done.stdout) == (2, "") and "was not judged" in done.stderr


def test_the_wrong_problem_gets_a_hint(tmp_path):
    report = gridsiege("check", "castle", saved(tmp_path / "a.py", PIPE)).stdout
    assert "Is it for another problem?" in report and "pipe-push" in report


def test_a_zip_of_zips_is_graded_by_person(tmp_path):
    first = {"수영장.py": POOL + "# SWEA", "17070.py": PIPE, "a.py": "", "17070.kt": ""}
    second = {"swea_1952.py": POOL.replace("cost[-3]", "cost[-2]")}
    inner = {"가나다.zip": zipped(first), "라마바.zip": zipped(second), "bad.zip": b"no"}
    (tmp_path / "반.zip").write_bytes(zipped(inner))
    done = gridsiege("check", "반.zip", *QUICK, "--csv", "a.csv", "--out", "out", cwd=tmp_path)
    assert done.returncode == 1 and all(one in done.stdout for one in ("a.py", ".kt", "bad.zip"))
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["Name", "Score", "17070", "1952"],
            ["가나다", "2", "no counterexample", "no counterexample"],
            ["라마바", "0", "", "wrong answer"],
        ]
    page = (tmp_path / "out" / "라마바.html").read_text("utf-8")
    assert "swea_1952.py" in page and "가나다" not in page


def test_files_with_no_hint_run_only_with_all(tmp_path):
    saved(tmp_path / "work" / "a.py", right_program("castle", ".py"))
    report = json.loads(gridsiege("check", tmp_path / "work", "--json").stdout)
    assert (report["results"], report["skipped"][0]["reason"]) == ([], "no-hint")
    assert check(tmp_path / "work", "--all", *QUICK)["problem"] == "castle"


@pytest.mark.parametrize(
    ("files", "allowance", "said"),
    [
        ({"../a.py": ""}, {}, "leads out"),
        ({"a\\..\\..\\a.py": ""}, {}, "leads out"),
        ({"/a.py": ""}, {}, "leads out"),
        ({"C:a.py": ""}, {}, "leads out"),
        ({"a.py": "", "b.py": ""}, {"entries": 1}, "more than"),
        ({"a.py": "12345"}, {"size": 4}, "more than"),
    ],
)
def test_a_zip_is_refused_before_anything_is_written(tmp_path, files, allowance, said):
    (path := tmp_path / "a.zip").write_bytes(zipped(files))
    with pytest.raises(InputError, match=said):
        archives.unpack(path, tmp_path / "in" / "side", bool, archives.Allowance(**allowance), 1)
    assert list(tmp_path.iterdir()) == [path]
