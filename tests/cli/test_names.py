"""Partial names, names of several words, and files that look like either."""

import json
import unicodedata

import pytest
from support import ROOT, gridsiege, saved

from gridsiege import InputError, problems
from gridsiege.cli import options

RIGHT = (ROOT / "tests" / "odd" / "pool-passes" / "plain.py").read_text()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("핀볼", "pinball"),
        (unicodedata.normalize("NFD", "핀볼"), "pinball"),
        ("미생물", "microbes"),
        ("줄기 세포", "stem-cells"),
        ("상어 파이어볼", "fireballs"),
        ("연구소", "lab-walls"),
        ("Baby", "baby-shark"),
        ("tetro", "tetromino"),
        ("백준 17135번", "castle"),
        ("5650. 핀볼 게임", "pinball"),
    ],
)
def test_a_name_that_fits_one_problem(word, name):
    assert problems.find(word).name == name


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("주사위", r"several.*dice-roll\).*yut.*dice-roll-2"),
        ("boj", "fits 54 problems"),
        ("핀벌", r"nearest: Pinball Game \(SWEA 5650, pinball\)$"),
        ("캐슬 디팬스", "nearest: Castle"),
        ("pinbll", "nearest: Pinball"),
        ("연구소 2", "nearest: .*lab-walls.*lab-spread"),
        ("파이프 옮기기 2", "nearest: .*pipe-push"),
        ("구슬 탈출", "nearest: .*marble-escape"),
        ("다리만들기", "nearest: .*bridges"),
        ("swea 17135", "no problem"),
        ("1713", "lists them"),
        ("핀볼.py", "lists them"),
        ("", "lists them"),
    ],
)
def test_any_other_name_is_refused_with_the_nearest(word, said):
    with pytest.raises(InputError, match=said):
        problems.find(word)


@pytest.mark.parametrize(
    ("line", "problem", "rest"),
    [
        ("check 핀볼 게임 a.py b.py", "핀볼 게임", {"sources": ["a.py", "b.py"]}),
        (
            "check --out 핀볼 --json 핀볼 게임 work",
            "핀볼 게임",
            {"sources": ["work"], "out": "핀볼"},
        ),
        ("check 핀볼 work", "핀볼", {"sources": ["work"]}),
        ("check 핀볼 missing", "핀볼", {"sources": ["missing"]}),
        ("check work missing", "work", {"sources": ["missing"]}),
        ("check 캐슬 디팬스 a.py", "캐슬 디팬스", {"sources": ["a.py"]}),
        ("solve 연구소 3", "연구소 3", {"file": "-"}),
        ("solve 연구소 2 -", "연구소 2", {"file": "-"}),
        ("solve 연구소 없는파일", "연구소", {"file": "없는파일"}),
        ("validate baby shark in.txt", "baby shark", {"file": "in.txt"}),
        ("replay --html x 핀볼 게임", "핀볼 게임", {"file": None}),
        ("rules 마법사 상어와 파이어볼", "마법사 상어와 파이어볼", {}),
        ("mistakes 미생물 격리 merges-in-pairs", "미생물 격리", {"id": "merges-in-pairs"}),
        ("generate 핀볼 게임 --out tests", "핀볼 게임", {}),
        ("start 핀볼 게임 Main.java", "핀볼 게임", {"file": "Main.java"}),
    ],
)
def test_the_words_of_a_name_need_no_quotes(tmp_path, line, problem, rest):
    (tmp_path / "work").mkdir()
    assert vars(options.parse(line.split())).items() >= {"problem": problem, **rest}.items()


def test_every_title_can_be_typed_bare():
    for problem in problems.everything():
        for title in problems.titles(problem):
            arguments = options.parse(["solve", *title.split(), "in.txt"])
            assert (problems.find(arguments.problem), arguments.file) == (problem, "in.txt")


def test_a_word_that_is_both_a_file_and_the_end_of_a_name(tmp_path):
    saved(tmp_path / "3", "")
    with pytest.raises(InputError, match="write lab-spread for that problem"):
        options.parse(["solve", "연구소", "3"])
    assert options.parse(["solve", "연구소", "./3"]).file == "./3"
    assert options.parse(["solve", "lab-walls", "3"]).file == "3"


def test_the_choice_is_said():
    done = gridsiege("solve", "파이프", stdin="3\n0 0 0\n0 0 0\n0 0 0\n")
    assert done.stdout == "1\n" and "taken for Moving a Pipe 1 (BOJ 17070" in done.stderr


@pytest.mark.usefixtures("short_list")
def test_a_folder_wins_over_a_part_of_a_name_unless_the_file_is_in_it(tmp_path):
    saved(tmp_path / "핀볼" / "swea_1952.py", RIGHT)
    saved(tmp_path / "수영" / "a.py", RIGHT)
    saved(tmp_path / "1952.py", RIGHT)

    def judged(*words):
        done = gridsiege("check", *words, "--json")
        return [one["problem"] for one in json.loads(done.stdout)["results"]], done.stderr

    found, said = judged("핀볼", "1952.py")
    assert found == ["pool-passes"] * 2 and "taken for the folder" in said
    found, said = judged("수영", "수영/a.py")
    assert found == ["pool-passes"] and "taken for Swimming Pool" in said
