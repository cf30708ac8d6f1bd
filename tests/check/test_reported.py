"""Mistakes from public bug reports, written anew. Each folder's cause.txt has the faulty lines."""

import pytest
from support import NEEDS, ROOT, check, gridsiege

REPORTED = ROOT / "tests" / "reported"
CAUSES = {
    "17136-paper-cover": ("greedy", "largest-first-fails"),
    "1949-trail": ("digs-full-depth", "shallow-dig"),
    "2105-dessert-tour": ("first-tour-from-a-start", None),
    "2112-film": ("injections-do-nothing", None),
    "2382-microbes-pairwise": ("merges-in-pairs", "three-meet"),
}


def wrong_program(folder):
    (file,) = (REPORTED / folder).glob("wrong.*")
    return folder.partition("-")[0], file


@pytest.mark.parametrize(
    "folder", [pytest.param(one, marks=NEEDS[wrong_program(one)[1].suffix]) for one in CAUSES]
)
def test_the_true_cause_is_told(folder):
    result, (mistake, situation) = check(*wrong_program(folder)), CAUSES[folder]
    assert result["mistakes"] == [mistake]
    if situation:
        found = result["situation"]
        assert found["id"] == situation and found["without"][0] == 0 < found["with"][0]
    assert result["nearest_passing"]["input"] != result["counterexample"]["input"]


def test_the_report_draws_the_step_and_marks_the_difference():
    text = gridsiege("check", *wrong_program("2382-microbes-pairwise")).stdout
    said = ["Cause: Merging two", "only when three or more", "5 + 1 = ", "Hour 1", "nearest input"]
    assert sorted(said, key=text.index) == said
    removed, added = (line for line in text.splitlines() if line[:2] in ("- ", "+ "))
    assert "[" in removed and "[" in added


def test_no_spoilers_hides_all_of_it():
    arguments = *wrong_program("2382-microbes-pairwise"), "--no-spoilers"
    result, text = check(*arguments), gridsiege("check", *arguments).stdout
    assert not (result["mistakes"] or result["situation"] or result["nearest_passing"])
    assert not any(word in text for word in ("Cause", "only when", "nearest", "Where that"))
