"""A whole input to its cases, or to an error that names the line and the cause."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from gridsiege.spec.claims import Claims

MOST_CASES = 100_000


class Input:
    """The cases in a text. With `strict`, it must be an input that the judge could give.

    With `start`, it is the one of several that begins there; see `each_input`.
    """

    def __init__(
        self, problem: Problem, text: str, strict: bool = False, start: Lines | None = None
    ) -> None:
        self.problem, self._text, self._strict, self._from = problem, text, strict, start
        self._format = format_of(problem)
        self._first, self._last = self._format.parts[0], self._format.parts[-1]
        self._is_lenient = bool(problem.wider_limits) and not strict
        self.cases: list[Any] = []
        self.starts: list[int] = []
        """The line on which each case begins."""
        self.warnings: list[Notice] = []
        self.rest: Lines | None = None
        """Where the next input begins, if this is one of several and not the last."""
        self._read_with_answers_above()
        self._check_promises()

    @property
    def passed_over(self) -> list[TypedLine]:
        return self._reader.lines.passed_over

    def remarks(self, name: str) -> list[str]:
        """The lines that were passed over, and the warnings. `name` is the input's."""
        return [*sentences(self.notices_of_text(), name), *sentences(self.warnings, name)]

    def notices_of_text(self, but_answers: bool = False) -> Iterator[Notice]:
        """One for each line that was passed over."""
        left_out = self._claims.lines if but_answers else ()
        for line in self.passed_over:
            if line.number not in left_out:
                yield line.number, _("passed over “{text}”").format(text=shorten(line.text))

    def disagreements(self, answers: Sequence[str]) -> Iterator[Notice]:
        """Where an answer that is written beside the input is not the true one."""
        if self.passed_over:
            yield from self._claims.disagreements(answers)

    @cached_property
    def _claims(self) -> "Claims":
        """Imported late, as a clean input has none and `solve` must start fast."""
        from gridsiege.spec.claims import Claims

        return Claims(self.problem)

    # Cases

    def _read_with_answers_above(self) -> None:
        """`#1 24` at the top is an answer, unless the text is an input with that as its data."""
        self._may_open_with_tags = False
        try:
            self._read_either_way()
        except InputError as as_data:
            self._may_open_with_tags = True
            self._start()
            line = None if self._is_one_line else self._reader.lines.peek()
            if not line or re.match(r"#\d", line.text) or not self._claims.stand_above:
                raise
            try:
                self._read_either_way()
            except InputError as error:
                raise max(error, as_data, key=lambda one: one.line or 0) from None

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
        if line and self._is_first_of_a_case():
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

    def _is_first_of_a_case(self) -> bool:
        """A lone number is no T and no answer if the next line, which would pass for a heading,
        makes a case with it."""
        ahead = self._reader.lines.fork()
        ahead.take()
        below = ahead.peek()
        return bool(below and is_text(below, self._first.domains)) and self._begins_an_input(False)

    def _start(self) -> None:
        problem, format = self.problem, self._format
        lines = self._from.fork() if self._from else _lines_of(problem, self._text)
        is_one_line_anyway = len(format.parts) == problem.judge.cases == 1 and format.scalars
        self._is_one_line = not is_one_line_anyway and (number := lines.only_line()) is not None
        if self._is_one_line:
            lines.last_number = number or 1
        wider = problem.wider_limits if self._is_lenient else {}
        self._reader = (OneLineReader if self._is_one_line else Reader)(
            lines, format.letters, wider
        )
        self.cases, self.starts = [], []
        vars(self).pop("_claims", None)
        if not self._is_one_line:
            self._pass_over_notes()

    def _pass_over_notes(self) -> None:
        """Headings and answers, up to the next data."""
        reader = self._reader
        while line := reader.lines.peek():
            if self._is_answer(line):
                self._claims.add(line, len(self.cases))
            elif not is_text(line, self._first.domains):
                break
            reader.lines.pass_over()

    def _is_answer(self, line: TypedLine) -> bool:
        """Whether a line outside the cases says, by a tag or a label, that it is an answer."""
        domains = self._first.domains
        if not line.is_numbers and self._claims.is_labelled(line):
            return is_text(line, domains) or not any(domain.signs for domain in domains)
        if self.cases or not line.tagged or self._reader.is_answer(line):
            return self._reader.is_answer(line)
        is_no_data = self._may_open_with_tags or is_text(line, domains)
        return is_no_data and self._claims.could_be_tagged(line)

    def _read(self, has_count: bool) -> None:
        reader, most = self._reader, self.problem.judge.cases if self._strict else MOST_CASES
        count = None if self.problem.judge.cases > 1 else 1
        if has_count:
            Line(count=Int(1, most, "T")).read(reader, header := {})  # type: ignore[var-annotated]
            count = header["count"]
        while not self.cases or (self._has_case() if count is None else len(self.cases) < count):
            if not self._is_one_line:
                self._pass_over_notes()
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
        self._finish(values, count if has_count else None)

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
        ahead, length = self._reader.fork(), self._first.words_first()
        while (line := ahead.lines.peek()) and self._is_note(line):
            if self._from and (self._is_answer(line) or self._claims.could_be_words(line)):
                return False  # among several inputs, a case with its answer is one
            ahead.lines.take()
        if line is None or len(line.words) != length:
            return False
        ahead.lines.take()
        following = ahead.lines.peek()
        return length > 1 or bool(following and (len(following.words) > 1 or not line.is_numbers))

    def _is_note(self, line: TypedLine) -> bool:
        return self._is_answer(line) or is_text(line, self._first.domains)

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
                _OtherInput(other, self._text)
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
        if len(line.words) == 1 < self._reader.last_length:
            return  # below rows with spaces, 138 is an answer and not three cells
        is_row = not self._is_answer(line) and self._last.is_more_of_it(line.words, values)
        if is_row and not self._begins_an_input():
            cause = _("a row is left over: there are {height}, and this would be one more")
            raise InputError(cause.format(height=self._last.lengths[0](values)), line.number)

    def _begins_an_input(self, has_count: bool | None = None, after: int = 0) -> bool:
        """Whether a whole case comes next, or `after` so many lines."""
        return self._fault_ahead(has_count, after) is None

    def _fault_ahead(self, has_count: bool | None, after: int = 0) -> InputError | None:
        ahead = self._reader.fork()
        for _line in range(after):
            ahead.lines.take()
        try:
            if self.problem.judge.cases > 1 if has_count is None else has_count:
                Line(count=Int(1, MOST_CASES)).read(ahead, {})
            self._read_case(ahead)
        except InputError as error:
            return error
        return None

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
        if not (reader.lines.peek() or self.passed_over):
            return
        slips: list[InputError] = []
        try:
            self._read_below(values, count, slips)
        except InputError as error:
            # What is left over may be a further input with a slip, which is then the thing to name.
            raise max([error, *slips], key=lambda one: one.line or 0) from None
        self._claims.refuse_strays(len(self.cases))

    def _read_below(self, values: Values, count: int | None, slips: list[InputError]) -> None:
        """Up to the end, or to the next input. Adds to `slips` why a line begins no input."""
        lines, claims, cases = self._reader.lines, self._claims, len(self.cases)
        while line := lines.peek():
            if self._is_answer(line):
                if self._from and self._heads_the_next_input():
                    break
                claims.add(line, cases)
            elif is_text(line, self._first.domains):
                if claims.could_be_words(line):
                    claims.add(line, cases)
            elif self._is_another_input(line, count):
                break
            else:
                if self._from:
                    slips += filter(None, map(self._fault_ahead, (None, False)))
                self._refuse_if_a_row(line, values)
                claims.add_bare(line, cases)
            lines.pass_over()
        self.rest = lines if line else None

    def _heads_the_next_input(self) -> bool:
        """Whether the answer that comes next belongs to an input below it."""
        if not (self._claims.stand_above or self._claims.are_complete(len(self.cases))):
            return False
        ahead, notes = self._reader.lines.fork(), 0
        while (line := ahead.take()) and self._is_note(line):
            if not self._claims.stand_above and self._claims.is_labelled(line):
                return False  # a second label may be for what a wrong program printed
            notes += 1
        return self._begins_an_input(None, notes) or self._begins_an_input(False, notes)

    def _is_another_input(self, line: TypedLine, count: int | None) -> bool:
        """Refuses one, unless this is one of several."""
        above = [one.text for one in self.passed_over[-1:] if one.number > self.starts[-1]]
        is_output = bool(above and re.search("(?i)출력|output|answer", above[0]))
        if len(self._format.parts) == 1 and is_output and not self._claims.are_complete(1):
            return False  # where a case is one line of values, an answer may look like one
        if self._is_answer_before_an_input(line, count):
            return False
        if not self._begins_an_input():
            if self.problem.judge.cases == 1 or not self._begins_an_input(has_count=False):
                return False
            if count and not (self._from and self._claims.lines):
                cause = _("cases are left over: T is {count}, and this would begin one more")
                raise InputError(cause.format(count=count), line.number)
        if not self._from:
            raise InputError(_("a second input begins here; give one at a time"), line.number)
        return True

    def _is_answer_before_an_input(self, line: TypedLine, count: int | None) -> bool:
        """A lone number may be this input's answer or the next one's start. People write each
        input as they wrote the last, with T or without, and put blank lines between them."""
        if len(line.words) > 1 or self._claims.are_complete(len(self.cases)):
            return False
        if self._is_first_of_a_case():
            return False
        ahead = self._reader.lines.fork()
        is_apart = line.number > ahead.last_number + 1
        ahead.take()
        if is_apart and (below := ahead.peek()) and below.number == line.number + 1:
            return False
        return self._begins_an_input(has_count=count is not None, after=1)


class _OtherInput(Input):
    """A try at reading a text as another problem's, which must not turn back to the first."""

    def _lookalike(self) -> None:
        return None


def each_input(problem: Problem, text: str) -> Iterator[Input]:
    """The inputs of a text that may hold several, as a comment below a solution often does."""
    rest: Lines | None = _lines_of(problem, text)
    while rest:
        yield (given := Input(problem, text, start=rest))
        rest = given.rest


def _lines_of(problem: Problem, text: str) -> Lines:
    format, longest = format_of(problem), 1 << 16 if problem.wider_limits else 1 << 24
    return Lines(text, format.signs, longest, format.parts[0].could_open_with)


def written_cases(problem: Problem, text: str) -> Cases:
    """Of an `example` or a trap, whose lines are joined by " / ", and which needs no T."""
    lines = text.replace(" / ", "\n")
    count = "1\n" if problem.judge.cases > 1 else ""
    return tuple(Input(problem, count + lines, strict=True).cases)
