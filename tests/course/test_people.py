"""Whose each file is: never two people in one row, and nobody who does not exist."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import saved

from gridsiege import problems
from gridsiege.course.enrolment import enrolled
from gridsiege.course.files import Entry
from gridsiege.course.people import people
from gridsiege.course.roster import Student, read_roster

NUMBERS = 17135, 17070, 17471


def entry(path):
    name = path.rstrip("/")
    return Entry(Path(name), name, tuple(name.split("/")), is_folder=path.endswith("/"))


def problem_of(path):
    found = re.search("17135|17070|17471|17472", path)
    return found and problems.find(found[0])


def guessed(paths):
    """A Python or Java file with a problem's number is judged."""
    is_judged = {path: problem_of(path) and path.endswith((".py", ".java")) for path in paths}
    sides = ({entry(p): problem_of(p) for p in paths if bool(is_judged[p]) == s} for s in (1, 0))
    return people(*sides)


def names(paths, found):
    """None for nobody's file, and ? for one whose author is not known."""
    owners = (found.get(entry(path)) for path in paths)
    return [owner and (owner.name if owner.is_known else "?") for owner in owners]


LAYOUTS = [
    "study/{person}/{week}주차/{number}.py",
    "study/week{week}/BOJ_{number}/{person}.java",
    "study/week{week}/{person}/{number}.java",
    "study/{week}주차/src/Main_{number}_{person}.java",
    "study/topic{week}/{person}_{number}.py",
    "classroom/week{week}-{person}/{number}.py",
    "all.zip/{person}.zip/{number}/Main.java",
    "all.zip/받은 것/{person}/[BOJ] {number}번.py",
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "pair",
    [
        ("가나다", "kim"),
        ("03_김민수", "17_김민수"),
        ("JKim", "HKim"),
        ("student_01", "student_02"),
        ("kim", "kim2"),
        ("김민수(A)", "김민수(B)"),
        ("2301_김민수", "2317_김민수"),
        ("Kim_Sol", "Kim_Bin"),
        ("honey", "chef"),
        ("s1", "s2"),
        ("java-king", "python-king"),
        ("20231234", "20235678"),
    ],
    ids=" ".join,
)
def test_two_people_stay_two(layout, pair):
    paths = [
        layout.format(person=person, week=week, number=number)
        for person in pair
        for week, number in enumerate(NUMBERS)
    ]
    assert names(paths, guessed(paths)) == [pair[0]] * 3 + [pair[1]] * 3


@given(st.sets(st.text("ab1_ 김수정", min_size=1, max_size=6), min_size=2, max_size=6))
def test_distinct_folders_are_never_merged(folders):
    paths = [f"class/{folder}/17135.py" for folder in folders]
    assert len(set(guessed(paths).values())) == len(folders)


@pytest.mark.parametrize(
    "expected",
    [
        {
            "c/김민수_17135.py": "김민수",
            "c/김민수_17135_수정.py": "김민수",
            "c/김민수_17135_bfs.py": "김민수",
            "c/김민수_17135_아이디어.py": "김민수",
            "c/김민수_17135 (1).py": "김민수",
            "c/17135_김민수_최종.py": "김민수",
            "c/김수정_17135.py": "김수정",
            "c/수정_17135.py": "수정",
            "c/17135_bfs.py": "?",
        },
        {"c/김민수_17135.py": "김민수", "c/김민수_17135_수정.py": "김민수"},
        {"c/kim_17135.py": "kim", "c/kim_17135_heap.py": "kim", "c/kim_17135_2.py": "kim"},
        {"c/kim/17135.py": "kim", "c/kim/17135_heap.py": "kim", "c/lee/old/17135.py": "lee"},
        {"김민수/17135.py": "김민수", "김민수/17135_heap.py": "김민수"},
        {"c/17135.py": "?", "c/17135_heap.py": "?", "c/old/17135.py": "?"},
        {"c/17135/kim.py": "kim", "c/17135/lee.py": "lee", "c/17135/lee(dp).py": "lee"},
        {"c/1반/김민수/17135.py": "1반/김민수", "c/2반/김민수/17070.py": "2반/김민수"},
        {"c/s/kim/17135.py": "s/kim", "c/s/lee/17135.py": "s/lee"}
        | {"c/b/kim/17135.py": "b/kim", "c/b/cho/17135.py": "b/cho"},
        {"c/s/kim_17135.py": "s/kim", "c/s/lee_17135.py": "s/lee", "c/b/cho_17135.py": "b"},
        {
            "c/오전반/kim_17135.py": "kim",
            "c/오전반/lee_17135.py": "lee",
            "c/오후반/cho_17135.py": "cho",
        },
        {"c/x/17135/kim.py": "kim", "c/x/17135/lee.py": "lee", "c/y/17070/kim.py": "kim"},
        {
            "c/nov/w1/a_17135/ay.py": "ay",
            "c/nov/w1/a_17135/bh.py": "bh",
            "c/oct/w/17070/ay.py": "ay",
        },
        {"c/G3_17135_kim.py": "kim", "c/G5_17070_kim.py": "kim", "c/G3_17135_lee.py": "lee"},
        {"c/kim/17135.py": "kim", "c/lee/Main.java.txt": "lee", "c/cho/": "cho"}
        | {"c/README.md": None, "c/docs/a.pdf": None, "c/김민수.hwp": "김민수"},
        {"c/kim_17135.py": "kim", "c/lee_17135.hwp": "lee", "c/kim_1000.py": "kim"}
        | {"c/문제 설명.pdf": None, "c/input.txt": None, "c/cho.7z/": "cho"},
        {"c/hw3-kim_java/17135.py": "kim_java", "c/hw3-kim_py/17135.py": "kim_py"},
        {"c/1주차_BFS_김민수/17135.py": "김민수", "c/2주차_DP_김민수/17070.py": "김민수"},
        {"c/17135_김민수.py": "김민수", "c/17135_김민수 (1).py": "김민수", "c/17135_lee.py": "lee"}
        | {"c/KakaoTalk_20240311_123456789.py": "?", "c/1000_A+B_park.py": None},
        {"c/Kim_1103_assignsubmission_file_/17135.py": "Kim_1103", "c/Lee/17135.py": "Lee"},
        {"c/17135/kim.py": "kim", "c/17135/lee.py": "lee", "c/1000_A+B/park.py": None},
    ],
    ids=lambda expected: list(expected)[-1],
)
def test_layouts(expected):
    assert dict(zip(expected, names(expected, guessed(expected)), strict=True)) == expected


def test_one_persons_repository_is_one_row():
    plain = [f"mine/BJ{number}.java" for number in (*NUMBERS, 17472)]
    tries = ["mine/BJ17472_prim.java", "mine/BJ17472_heap.java", "mine/again/BJ17135.java"]
    tries += [f"mine/BJ{number}_{again}.java" for number in NUMBERS for again in (2, 3)]
    assert {person.name for person in guessed([*plain, *tries]).values()} == {"mine"}


def test_files_with_no_name_are_not_one_persons():
    paths = [f"c/{number}/Main{copy}.py" for number in NUMBERS for copy in ("", " (1)", " (2)")]
    found = guessed(paths)
    assert len(set(found.values())) == len(paths) and set(names(paths, found)) == {"?"}


ROSTER = [
    Student("김민수", "20230003", "3", 1),
    Student("김민수", "20230017", "17", 2),
    Student("김민", "20230004", "4", 3),
    Student("이영희", "20230005", "5", 4),
    Student("Minsu Park", "20230006", "6", 5),
]


def placed(roster, paths):
    work = [entry(path) for path in paths]
    return enrolled(roster, guessed(paths), work, [problems.load("castle")])


def test_a_roster_places_files():
    expected = {
        "c/03_김민수/17135.py": "김민수 (20230003)",
        "c/20230017_17135.py": "김민수 (20230017)",
        "c/김민수/17135.py": "?",
        "c/김민/17135.py": "김민",
        "c/김민지/17135.py": "김민지",
        "c/이영희수정_17135.py": "이영희",
        "c/이영희_17135.py": "이영희",
        "c/20230004_이영희_17135.py": "?",
        "c/ParkMinsu/17135.py": "Minsu Park",
    }
    found, _listed = placed(ROSTER, expected)
    assert dict(zip(expected, names(expected, found), strict=True)) == expected
    assert "김민수 (20230003) or 김민수 (20230017)" in found[entry("c/김민수/17135.py")].remark
    assert found[entry("c/김민지/17135.py")].remark == "Not on the roster."


@pytest.mark.parametrize(("id", "expected"), [("", ["?", "?"]), ("3", ["김민수", "?"])])
def test_a_roster_with_one_namesake_merges_nobody(id, expected):
    paths = ["c/03_김민수/17135.py", "c/17_김민수/17135.py"]
    found, _listed = placed([Student("김민수", id, "", 1)], paths)
    assert names(paths, found) == expected and len(set(found.values())) == 2


def test_a_name_without_the_rosters_mark_is_unclear():
    roster = [Student("김민수A", "", "", 1), Student("김민수B", "", "", 2)]
    roster += [Student("이영희(반장)", "20230005", "", 3)]
    paths = ["c/김민수/17135.py", "c/김민수_B/17135.py", "c/20230005_이영희/17135.py"]
    found, listed = placed(roster, paths)
    assert names(paths, found) == ["?", "김민수B", "이영희(반장)"] and listed[0].may_have_handed_in


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        (
            "반,번호,이름\n1,2,김민수\n2,1,김민수\n1,5,이영희",
            {
                "c/1반/김민수/17135.py": "김민수 (1반 2)",
                "c/2반_김민수_17135.py": "김민수 (2반 1)",
                "c/2_김민수/17135.py": "?",
                "c/2반/이영희/17135.py": "?",
            },
        ),
        (
            "번호,이름\n2,김민수\n1,김민수",
            {
                "c/1반/김민수/17135.py": "?",
                "c/김민수_17135_2.py": "?",
                "c/2번_김민수_17135.py": "김민수 (2)",
                "c/김민수_01_17135.py": "김민수 (1)",
            },
        ),
        (
            "이름\n박철수\n이영희",
            {"c/오세훈/17135_박철수.py": "?", "c/이영희/17135_박철수.py": "이영희"},
        ),
    ],
    ids=["classes", "numbers", "copied"],
)
def test_a_file_goes_to_no_student_by_chance(tmp_path, roster, expected):
    found, _listed = placed(read_roster(saved(tmp_path / "a.csv", roster)), expected)
    assert dict(zip(expected, names(expected, found), strict=True)) == expected


@pytest.mark.parametrize("roster", ["반,번호,이름\n1,1,김민수\n2,1,김민수", "1,김민수\n1,김민수"])
def test_namesakes_with_one_number_are_two_students(tmp_path, roster):
    _found, listed = placed(read_roster(saved(tmp_path / "a.csv", roster)), [])
    assert len({person.name for person in listed}) == 2
