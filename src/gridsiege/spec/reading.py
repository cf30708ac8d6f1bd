"""A whole input to its cases, or to an error that names the line and the cause."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from gridsiege.base.errors import IncompleteInput, InputError
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.spec.case import Cases, Values
from gridsiege.spec.derived import format_of
from gridsiege.spec.domains import Int
from gridsiege.spec.lines import Lines, TypedLine
from gridsiege.spec.notices import Notice, sentences
from gridsiege.spec.parts.line import Line
from gridsiege.spec.problem import Problem
from gridsiege.spec.reader import OneLineReader, Reader, is_text

MOST_CASES = 100_000
_LABELLED = r"(?i)\W*(?:정?답|출력|결과|ans(?:wer)?|output|expected)\s*[:=]\s*(\S.*)"
_LABEL = r"(?i).*(?:[가-힣]|output|answer|expected|sample|```|\.\.\.|:$)"


class Input:
    """The cases in a text. With `strict`, it must be an input that the judge could give."""

    def __init__(self, problem: Problem, text: str, strict: bool = False) -> None:
        self.problem, self._text, self._strict = problem, text, strict
        self._format = format_of(problem)
        self._first, self._last = self._format.parts[0], self._format.parts[-1]
        self._is_lenient = bool(problem.wider_limits) and not strict
        # Each of our problems answers one number, but a user's may answer any words.
        self._answers_in_words = bool(problem.file)
        self.cases: list[Any] = []
        self.starts: list[int] = []
        """The line on which each case begins."""
        self.warnings: list[Notice] = []
        self._claims: list[tuple[TypedLine, int | None, str]] = []
        self._read_either_way()
        self._check_promises()

    @property
    def passed_over(self) -> list[TypedLine]:
        return self._reader.lines.passed_over

    def remarks(self, name: str) -> list[str]:
        """The lines that were passed over, and the warnings. `name` is the input's."""
        text = _("passed over “{text}”")
        passed = ((one.number, text.format(text=shorten(one.text))) for one in self.passed_over)
        return [*sentences(passed, name), *sentences(self.warnings, name)]

    def disagreements(self, answers: Sequence[str]) -> Iterator[Notice]:
        """Where an expected output below the input is not the answer."""
        text = _("the expected output here is {claimed}, but the answer is {answer}")
        bare = [(line, claimed) for line, number, claimed in self._claims if number is None]
        pairs = [(line, c, answers[n - 1]) for line, n, c in self._claims if n is not None]
        if len(answers) == 1 and bare:
            pairs.append((bare[0][0], " ".join(claimed for _line, claimed in bare), answers[0]))
        else:
            pairs += [(*claim, answer) for claim, answer in zip(bare, answers, strict=False)]
        for line, claimed, answer in pairs:
            if claimed.split() != answer.split():
                yield line.number, text.format(claimed=shorten(claimed), answer=shorten(answer))

    # Cases

    def _read_either_way(self) -> None:
        """Read with or without T, as people leave it out. If both ways fit, T is assumed."""
        self._start()
        if self.problem.judge.cases == 1:
            self._refuse_a_count()
            return self._read(has_count=False)
        line = None if self._is_one_line else self._reader.next_data(self._first.domains)
        if line and (len(line.words) > 1 or not line.is_numbers):
            self._refuse_a_lookalike(line)
            return self._read(has_count=False)
        try:
            self._read(has_count=True)
        except InputError as with_count:
            if self._is_one_line or self._first.words_first() != 1:
                raise
            try:
                self._start()
                self._read(has_count=False)
            except InputError as without:
                raise max(with_count, without, key=lambda error: error.line or 0) from None

    def _start(self) -> None:
        problem, format = self.problem, self._format
        longest = 1 << 16 if problem.wider_limits else 1 << 24
        lines = Lines(self._text, format.signs, longest)
        is_one_line_anyway = len(format.parts) == problem.judge.cases == 1 and format.scalars
        self._is_one_line = not is_one_line_anyway and (number := lines.only_line()) is not None
        if self._is_one_line:
            lines.last_number = number or 1
        wider = problem.wider_limits if self._is_lenient else {}
        self._reader = (OneLineReader if self._is_one_line else Reader)(
            lines, format.letters, wider
        )
        self.cases, self.starts, self._claims = [], [], []

    def _read(self, has_count: bool) -> None:
        reader, most = self._reader, self.problem.judge.cases if self._strict else MOST_CASES
        count = None if self.problem.judge.cases > 1 else 1
        if has_count:
            Line(count=Int(1, most, "T")).read(reader, header := {})  # type: ignore[var-annotated]
            count = header["count"]
        while not self.cases or (self._has_case() if count is None else len(self.cases) < count):
            if self.cases and not reader.has_more(self._first.domains):
                cause = _("cases are missing: T is {count}, but the input ends after {found}")
                cause = cause.format(count=count, found=len(self.cases))
                raise IncompleteInput(cause, reader.lines.last_number)
            values, start = self._read_case(reader)
            if len(self.cases) == most:
                raise InputError(_("there are more than {most} cases").format(most=most), start)
            self.starts.append(start)
            try:
                self.cases.append(self.problem.case_from(values))
            except InputError as error:
                raise InputError(error.cause, start) from None
            # A line as long as a case's first is left to be read as that.
            line = None if self._is_one_line else reader.lines.peek()
            if line and len(line.words) != self._first.words_first():
                self._refuse_if_a_row(line, values)
        self._finish(values, count)

    def _read_case(self, reader: Reader) -> tuple[Values, int]:
        values: Values = {}
        reader.numbers.clear()
        for part in self._format.parts:
            before = len(reader.numbers)
            part.read(reader, values)
            if fault := part.broken(values):
                raise InputError(fault[1], reader.numbers[: before + fault[0] + 1][-1])
        return values, reader.numbers[0]

    def _has_case(self) -> bool:
        """Whether a case follows, where there is no T. A lone number may be an answer instead."""
        line, length = self._reader.next_data(self._first.domains), self._first.words_first()
        if line is None or len(line.words) != length:
            return False
        ahead = self._reader.fork()
        ahead.lines.take()
        following = ahead.lines.peek()
        return length > 1 or bool(following and (len(following.words) > 1 or not line.is_numbers))

    def _check_promises(self) -> None:
        for case, start in zip(self.cases, self.starts, strict=True):
            if reason := self.problem.broken_promise(case):
                cause = _("the judge never gives this case: {reason}").format(reason=reason)
                if not self._is_lenient:
                    raise InputError(cause, start)
                self.warnings.append((start, cause))
            elif reason := self.problem.ambiguity(case):
                text = _("right programs may differ on this case: {reason}")
                self.warnings.append((start, text.format(reason=reason)))

    # Refusing text that is no part of this input

    def _refuse_a_count(self) -> None:
        first = self._first
        if self._is_one_line or not isinstance(first, Line) or len(first.names) == 1:
            return
        if (line := self._reader.next_data(first.domains)) and re.fullmatch(r"\d+", line.text):
            if other := self._lookalike():
                cause = _("this reads as {other} input, not as {title}")
                title = _(self.problem.title)
                raise InputError(cause.format(other=_(other.title), title=title), line.number)
            cause = _(
                "expected “{names}”, and found one number; {title} has no line for the number"
                " of cases, so is this another problem's input?"
            )
            names, title = " ".join(first.letters.values()), _(self.problem.title)
            raise InputError(cause.format(names=names, title=title), line.number)

    def _lookalike(self) -> Problem | None:
        """The problem with a similar format, if the text is a whole input of that one."""
        if other := self.problem.lookalike_problem():
            with suppress(InputError):
                Input(other, self._text)
                return other
        return None

    def _refuse_a_lookalike(self, line: TypedLine) -> None:
        if other := self._lookalike():
            cause = _(
                "this reads as {other} input; if it is {title}, put the number of cases on a line"
                " above it"
            )
            raise InputError(
                cause.format(other=_(other.title), title=_(self.problem.title)), line.number
            )

    def _refuse_if_a_row(self, line: TypedLine, values: Values) -> None:
        is_row = not self._reader.is_answer(line) and self._last.is_more_of_it(line.words, values)
        if is_row and not self._begins_an_input():
            cause = _("a row is left over: there are {height}, and this would be one more")
            raise InputError(cause.format(height=self._last.lengths[0](values)), line.number)

    def _begins_an_input(self, has_count: bool | None = None) -> bool:
        ahead = self._reader.fork()
        try:
            if self.problem.judge.cases > 1 if has_count is None else has_count:
                Line(count=Int(1, MOST_CASES)).read(ahead, {})
            self._read_case(ahead)
        except InputError:
            return False
        return True

    def _finish(self, values: Values, count: int | None) -> None:
        """Pass over labels and the expected output. Refuse any other data."""
        reader = self._reader
        if isinstance(reader, OneLineReader):
            if reader.has_more():
                cause = _(
                    "“{text}” is left over after the last case; input on one line takes no extras"
                )
                raise reader.error(cause.format(text=shorten(reader.words(1)[0])))
            return
        while line := reader.lines.peek():
            if reader.is_answer(line) and line.tagged:
                self._claim(line, *line.tagged)
            elif match := re.fullmatch(_LABELLED, line.text):
                self._claims.append((line, None, match[1]))
            elif not is_text(line, self._first.domains):
                self._refuse_more_input(line, count)
                self._refuse_if_a_row(line, values)
                self._claim(line, None, " ".join(line.words))
            elif self._answers_in_words and not re.match(_LABEL, line.text):
                self._claim(line, None, " ".join(line.words))
            reader.lines.pass_over()

    def _refuse_more_input(self, line: TypedLine, count: int | None) -> None:
        label = self.passed_over[-1].text if self.passed_over else ""
        if len(self._format.parts) == 1 and re.search("(?i)출력|output|answer", label):
            return  # where a case is one line of values, an answer may look like one
        if self._begins_an_input():
            raise InputError(_("a second input begins here; give one at a time"), line.number)
        if count and self.problem.judge.cases > 1 and self._begins_an_input(has_count=False):
            cause = _("cases are left over: T is {count}, and this would begin one more")
            raise InputError(cause.format(count=count), line.number)

    def _claim(self, line: TypedLine, number: int | None, claimed: str) -> None:
        self._claims.append((line, number, claimed))
        could_be = number is None or 1 <= number <= len(self.cases)
        if not self._answers_in_words:
            could_be &= len(self._claims) <= len(self.cases)
            could_be &= re.fullmatch(r"0|-?[1-9][0-9]{0,18}", claimed) is not None
        if not could_be:
            cause = _("“{text}” is left over after the last case, and is not its answer")
            raise InputError(cause.format(text=shorten(line.text)), line.number)


def written_cases(problem: Problem, text: str) -> Cases:
    """Of an `example` or a trap, whose lines are joined by " / ", and which needs no T."""
    lines = text.replace(" / ", "\n")
    count = "1\n" if problem.judge.cases > 1 else ""
    return tuple(Input(problem, count + lines, strict=True).cases)
