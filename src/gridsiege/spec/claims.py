"""The answers that people write above, between and below the cases of an input."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.base.text import is_integer, shorten
from gridsiege.spec.lines import TypedLine
from gridsiege.spec.notices import Notice
from gridsiege.spec.problem import Problem

_LABELLED = (
    r"(?i)\W*?(?:(?P<label>정?답|expected(?: output)?|ans(?:wer)?|(?P<printed>출력|결과|output))"
    r"(?:\s*\d+\s*:|\s*(?P<sign>[:=]>?|->|→)|[은는]?(?=\s*-?\d)|(?<=답)(?= [a-z]))"
    r"|[-=]+>|→)\s*(?P<answer>\S.*)"
)
_HEADING = r"(?i).*(?:[가-힣]|output|answer|expected|sample|```|\.\.\.|:$)"
_TAG = r"#\s*(\d{1,6})\s*:?\s+(\S.*)"
_NUMBER = r"0|-?[1-9][0-9]{0,18}"
_NUMBER_THEN_REMARK = r"(-?\d+(?:,\d{3})*)(?!\d|\.\d|\s+-?\d)"


class Claim(NamedTuple):
    """One line that gives an answer, or a part of one."""

    line: TypedLine
    answer: str
    cases_above: int
    tag: int | None = None
    """The t of `#t answer`."""
    label: re.Match[str] | None = None


class Claims:
    """The answers that are written beside one input."""

    def __init__(self, problem: Problem) -> None:
        self._is_ours = not problem.file
        self._is_one_number = self._is_ours and problem.solve.__annotations__["return"] is int
        self._all: list[Claim] = []

    @property
    def lines(self) -> set[int]:
        return {claim.line.number for claim in self._all}

    @property
    def stand_above(self) -> bool:
        """Whether this writer puts an answer before its case."""
        return bool(self._all) and not self._all[0].cases_above

    def are_complete(self, cases: int) -> bool:
        firm = sum(not _may_be_a_heading(claim) for claim in self._all)
        return self._is_one_number and firm >= cases

    @staticmethod
    def is_labelled(line: TypedLine) -> bool:
        """As in `답: 3`, `답 3` and `=> 3`."""
        return not line.is_numbers and re.fullmatch(_LABELLED, line.text) is not None

    def could_be_tagged(self, line: TypedLine) -> bool:
        """Whether it has the form `#t answer`, with such an answer as the problem has."""
        if not line.tagged:
            return False
        return not self._is_one_number or is_integer(self._without_remark(line.tagged[1]))

    def could_be_words(self, line: TypedLine) -> bool:
        """Whether a line of text with no label may be an answer."""
        return not self._is_one_number and not re.match(_HEADING, line.text)

    def add_bare(self, line: TypedLine, cases: int) -> None:
        """A line of data below the cases, which is left over unless it can be an answer."""
        self.add(line, cases)
        self.refuse_strays(cases)

    def add(self, line: TypedLine, cases_above: int) -> None:
        label = re.fullmatch(_LABELLED, line.text) if self.is_labelled(line) else None
        tag, answer = line.tagged or (None, " ".join(line.words))
        if label:
            answer = label["answer"].removesuffix("*/").rstrip()
            tagged = re.fullmatch(_TAG, answer)
            tag, answer = (int(tagged[1]), tagged[2]) if tagged else (None, answer)
        elif self._all and self._all[-1].cases_above == cases_above:
            self._all[-1:] = [one for one in self._all[-1:] if not _may_be_a_heading(one)]
        if label or tag is not None:
            answer = self._without_remark(answer)
        self._all.append(Claim(line, answer, cases_above, tag, label))

    def refuse_strays(self, cases: int) -> None:
        """Refuse a line with no label that cannot be an answer, or that has no case."""
        unlabelled = [claim for claim in self._all if not claim.label]
        # Cases that are cut from a longer input keep the numbers that they had there.
        first_tag = unlabelled[0].tag if unlabelled and len(unlabelled) == cases else None
        for index, claim in enumerate(unlabelled):
            could_be = claim.tag in (None, (first_tag or 1) + index) or 1 <= claim.tag <= cases
            if self._is_one_number:
                could_be &= index < cases and re.fullmatch(_NUMBER, claim.answer) is not None
            if not could_be:
                cause = _("“{text}” is left over after the last case, and is not its answer")
                if claim.cases_above < cases:
                    cause = _("“{text}” looks like an answer, but there is no case for it")
                raise InputError(cause.format(text=shorten(claim.line.text)), claim.line.number)

    def disagreements(self, answers: Sequence[str]) -> Iterator[Notice]:
        text = _("the expected output here is {claimed}, but the answer is {answer}")
        for line, claimed, answer in self._pairs(answers):
            if claimed.split() != answer.split():
                shown = shorten(" ".join(answer.split()))
                yield line.number, text.format(claimed=shorten(claimed), answer=shown)

    def _without_remark(self, answer: str) -> str:
        found = re.match(_NUMBER_THEN_REMARK, answer) if self._is_one_number else None
        return found[1].replace(",", "") if found else answer

    def _pairs(self, answers: Sequence[str]) -> Iterator[tuple[TypedLine, str, str]]:
        """Each written answer with its first line, and the true one of its case."""
        claims = self._meant(answers)
        is_between = any(0 < claim.cases_above < len(answers) for claim in claims)
        tags = [claim.tag for claim in claims if claim.tag is not None]
        are_tags_own = len(set(tags)) == len(tags) and all(1 <= t <= len(answers) for t in tags)
        by_case: dict[int, list[Claim]] = {}
        # With no tags and no place to go by, an answer takes as many words as the true one has.
        in_order, words = 0, 0
        for claim in claims:
            if claim.tag is not None and are_tags_own:
                index = claim.tag - 1
            elif is_between:
                index = claim.cases_above - (not self.stand_above)
            else:
                index, words = in_order, words + len(claim.answer.split())
                if index + 1 < len(answers) and words >= len(answers[index].split()):
                    in_order, words = index + 1, 0
            by_case.setdefault(min(index, len(answers) - 1), []).append(claim)
        for index, written in by_case.items():
            for whole in [[one] for one in written] if self._is_one_number else [written]:
                yield whole[0].line, " ".join(one.answer for one in whole), answers[index]

    def _meant(self, answers: Sequence[str]) -> list[Claim]:
        """Without what is only a remark, or what the writer's own program printed."""
        claims = self._all
        if any(one.label and one.label["label"] and not one.label["printed"] for one in claims):
            claims = [one for one in claims if not (one.label and one.label["printed"])]
        if self._is_ours and all(map(is_integer, " ".join(answers).split())):
            return [one for one in claims if re.match(r"-?\d", one.answer)]
        if self._is_ours:
            return [one for one in claims if one.answer.replace(" ", "").isalpha()]
        return claims


def _may_be_a_heading(claim: Claim) -> bool:
    """The 1 of `출력 1` is the answer, unless one follows it."""
    label = claim.label
    return bool(label and label["label"] and not label["sign"] and ":" not in claim.line.text)
