"""Inputs with their answers beside them, alone or several to a comment."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, gridsiege, saved

from gridsiege import InputError, problems
from gridsiege.service.own_inputs import read_own
from gridsiege.spec.case import Size
from gridsiege.spec.derived import answer_of, format_of, input_text
from gridsiege.spec.reading import Input
from gridsiege.spec.sampling import random_case

POOL, PIPE = problems.load("pool-passes"), problems.load("pipe-push")
CHEAP = "10 40 100 300\n0 0 2 0 0 0 0 0 0 0 0 0\n"  # 20
DEAR = "10 40 100 300\n0 9 9 0 0 0 0 0 0 0 0 0\n"  # 80
OPEN = "3\n0 0 0\n0 0 0\n0 0 0\n"  # 1
WALLED = "3\n0 0 1\n0 1 0\n0 0 0\n"  # 0


def warned_lines(problem, text):
    given = Input(problem, text)
    answers = [answer_of(problem, case) for case in given.cases]
    return [line for line, _text in given.disagreements(answers)]


@pytest.mark.parametrize(
    "form",
    [
        "#1 {answer}\n1\n{case}",
        "#1 {answer}\n{case}",
        "#7 {answer}\n\n1\n{case}",
        "/* #1 {answer}\n1\n{case}*/",
        "/*\n * #1 {answer}\n * 1\n{case} */",
        "// #1 {answer}\n1\n{case}",
        "반례\n답: {answer}\n1\n{case}",
        "1\n#1 {answer}\n{case}",
        "1\n{case}#7 {answer}",
        "1\n{case}#1 {answer} (3월, 4월)",
        "1\n{case}답 {answer} (3, 5 / 1, 2)",
        "1\n{case}답 {answer} (3, 5, 1)",
        "1\n{case}답{answer}",
        "1\n{case}정답은 {answer}입니다",
        "1\n{case}정답 1: {answer}",
        "1\n{case}답: #1 {answer}",
        "1\n{case}// ans = {answer} */",
        "1\n{case}=> {answer}",
        "1\n{case}output {answer}",
        "1\n{case}출력 1\n{answer}",
        "1\n{case}정답: {answer}\n출력: 77",
        " * 1\n{case}#1 {answer}",
        "// 1\n{case}{answer}",
    ],
)
def test_a_written_answer_is_compared(form):
    right, wrong = (form.format(case=CHEAP, answer=answer) for answer in (20, 21))
    assert Input(POOL, right).cases == Input(POOL, wrong).cases == Input(POOL, CHEAP).cases
    assert warned_lines(POOL, right) == []
    assert warned_lines(POOL, wrong) == [wrong[: wrong.index("21")].count("\n") + 1]


@pytest.mark.parametrize(
    "form",
    [
        "2\n{}#1 20\n{}#2 {}",
        "2\n#1 20\n{0}#2 {2}\n{1}",
        "#1 20\n#2 {2}\n2\n{0}{1}",
        "2\n{}답 20\n{}답 {}",
        "2\n{}{}답 20\n답 {}",
        "2\n{}{}#4 20\n#5 {}",
        "{}#1 20\n{}#1 {}",
        "답 20\n{0}답 {2}\n{1}",
    ],
)
def test_each_answer_goes_with_its_own_case(form):
    assert warned_lines(POOL, form.format(CHEAP, DEAR, 80)) == []
    wrong = form.format(CHEAP, DEAR, 81)
    assert warned_lines(POOL, wrong) == [wrong[: wrong.index("81")].count("\n") + 1]


def test_an_answer_with_a_digit_for_each_column_is_no_row():
    assert warned_lines(PIPE, OPEN + "100") == [5]


@pytest.mark.parametrize("mark", [" * ", "# ", "#", "// ", "> "])
def test_a_mark_on_the_first_line_alone(mark):
    assert Input(PIPE, mark + OPEN).cases == Input(PIPE, OPEN).cases


def some_cases(problem):
    """Below a board that is one cell wide, a bare answer is refused as a row too many."""
    rng = Random(1)
    cases = iter(lambda: random_case(problem, rng, Size.SMALL), None)
    wide = (one for one in cases if format_of(problem).text(one)[-3] != "\n")
    return list(islice(wide, 3))


LAYOUTS = {
    "no answers": "{input}\n",
    "no gaps": "{input}{output}",
    "gaps": "{input}\n{output}\n",
    "headings": "예제 입력 {number}\n{input}예제 출력 {number}\n{output}",
    "short headings": "입력 {number}\n{input}출력 {number}\n{output}\n",
    "labels": "{input}답 {answer}\n\n",
    "labels and no T": "{case}답: {answer}\n",
    "bare and no T": "{case}{answer}\n\n",
    "tags above": "#1 {answer}\n{input}\n",
    "labels above": "정답: {answer}\n{input}",
}


@pytest.mark.parametrize("problem", problems.everything(), ids=lambda problem: problem.name)
def test_several_inputs_in_one_comment(problem):
    cases = some_cases(problem)

    def comment(layout, spoilt=None):
        for number, case in enumerate(cases, 1):
            answer = answer_of(problem, case)
            if number == spoilt:
                answer = ("x" if answer[:1].isalpha() else "7") + answer.lstrip("-")
            yield layout.format(
                number=number,
                input=input_text(problem, [case]),
                case=format_of(problem).text(case),
                output=problem.judge.output_text([answer]),
                answer=answer.replace("\n", " "),
            )

    for name, layout in LAYOUTS.items():
        text = "".join(comment(layout))
        starred = "".join(f" * {line}\n" for line in text.splitlines())
        for whole in f"'''\n{text}'''", f"/*\n{starred} */":
            own = read_own(problem, "mine", whole)
            assert list(own.usable.values()) == [(case,) for case in cases], (name, whole)
            assert not any("the answer is" in remark for remark in own.remarks), (name, whole)
        if name != "no answers":
            first, second, third = comment(layout, spoilt=2)
            remarks = read_own(problem, "mine", first + second + third).remarks
            (remark,) = (one for one in remarks if "the answer is" in one)
            line = int(remark.removeprefix("mine, line ").partition(":")[0])
            assert first.count("\n") < line <= (first + second).count("\n"), name


def test_inputs_are_named_by_their_place():
    own = read_own(PIPE, "mine", f"{OPEN}1\n\n{WALLED}5\n")
    assert list(own.usable) == ["mine, input 1 (line 1)", "mine, input 2 (line 7)"]
    assert own.remarks == ["mine, line 11: the expected output here is 5, but the answer is 0"]
    assert list(read_own(PIPE, "mine", OPEN).usable) == ["mine"]


def test_an_input_that_the_judge_could_not_give_costs_only_itself():
    own = read_own(problems.load("castle"), "mine", "1 3 1\n1 1 1\n\n3 3 1\n" + "0 1 0\n" * 3)
    assert list(own.usable) == ["mine, input 2 (line 4)"]
    assert own.remarks[0].startswith("mine, input 1 (line 1): not tried")


@pytest.mark.parametrize(
    ("problem", "text", "line", "cause"),
    [
        (PIPE, f"{OPEN}1\n\n3\n0 0 0\n0 0\n0 0 0\n", 9, "length is 2"),
        (PIPE, f"{OPEN}\n3\n0 0 0\n0 0\n0 0 0\n", 8, "length is 2"),
        (PIPE, f"{OPEN}\n3\n0 0 0\n0 0 0\n\n{WALLED}", 10, "length is 1"),
        (PIPE, f"{OPEN}0 0 0\n\n{WALLED}", 5, "row is left over"),
        (PIPE, f"{OPEN}1\n2\n3\n", 6, "left over"),
        (PIPE, "3\n0 0 0\n// 0 0 0\n0 0 0\n", 3, "comment mark"),
        (PIPE, "// 3\n// 0 0 0\n0 0 0\n0 0 0\n", 3, "comment mark"),
        (POOL, f"1\n{CHEAP}{DEAR}", 4, "T is 1"),
        (POOL, f"1\n{CHEAP}#1 20\n\n2\n{DEAR}#1 80\n", 9, "T is 2"),
        (POOL, f"#1 20\n#2 80\n1\n{CHEAP}", 2, "no case for it"),
        (POOL, "#1 20\n1\n10 40 100 300\n0 0 2\n", 4, "length is 3"),
    ],
)
def test_a_slip_is_refused_at_its_line(problem, text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_own(problem, "mine", text)
    assert (refusal.value.file, refusal.value.line) == ("mine", line)


PIECES = [
    OPEN,
    CHEAP,
    "1\n",
    "2\n",
    "\n",
    "#1 2\n",
    "#0 1\n",
    "답 3\n",
    "출력 1\n",
    " * ",
    "# ",
    "x\n",
]


@settings(max_examples=300)
@given(st.sampled_from([PIPE, POOL]), st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_no_case_is_dropped_without_an_error(problem, text):
    try:
        own = read_own(problem, "mine", text)
    except InputError as error:
        assert error.line >= 1
    else:
        assert sum(map(len, own.usable.values())) == text.count(OPEN if problem is PIPE else CHEAP)


@pytest.mark.usefixtures("short_list")
def test_the_command_tries_each(tmp_path):
    right = (ROOT / "tests" / "odd" / "pool-passes" / "plain.py").read_text()
    saved(tmp_path / "a.py", right.replace("cost[-3]", "cost[-4 % len(cost)]"))
    long = "10 40 100 900\n9 9 9 9 0 0 0 0 0 0 0 0\n"
    saved(tmp_path / "c.txt", f"/*\n1\n{CHEAP}답 25\n\n1\n{long}답 140\n*/", "cp949")
    done = gridsiege("check", "1952", "a.py", "--case", "c.txt", "--no-spoilers", cwd=tmp_path)
    assert "c.txt, input 1 (line 3): it answers this input rightly" in done.stdout
    assert "c.txt, input 2 (line 8): it fails" in done.stdout
    assert done.stderr.count("but the answer") == 1 and "line 5: the expected" in done.stderr
