"""One run of a program on one input, and the pure function that says what it amounts to."""

import re
from typing import Literal, NamedTuple

from gridsiege.check.answers import Printed, Reader
from gridsiege.check.corpus import Question
from gridsiege.programs.runner import Run
from gridsiege.spec.case import Cases, Size

Verdict = Literal[
    "no-counterexample",
    "wrong-answer",
    "runtime-error",
    "time-limit",
    "memory-limit",
    "output-limit",
    "presentation",
    "build-error",
]

_LIMIT_VERDICTS: dict[str | None, Verdict] = {
    "time": "time-limit",
    "memory": "memory-limit",
    "output": "output-limit",
    "disk": "output-limit",
}
_PROCESS_SECONDS = 0.005
"""The least that it takes to start a process, most of which is not counted as the program's."""
_MOST_LOAD, _LEAST_SLEEP_SECONDS = 10, 0.08
"""A busy machine may stretch a run this many times over, and delay it by this much."""
_MOST_SLEEP_SECONDS = 1.0
"""A longer gap may be a laptop's closed lid."""
_OUT_OF_MEMORY = re.compile(r"\bOutOfMemoryError\b|^MemoryError\b|\bstd::bad_alloc\b", re.M)
# The kind of exception, without Java's "Array" and "String" flavours or the message's numbers.
_EXCEPTION = re.compile(r"(IndexOutOfBounds|\b\w+?)(?:Exception|Error)\b")


class Form(NamedTuple):
    """How a program reads and prints, which may not be the judge's way."""

    reader: Reader
    count_line: Literal["", "extra", "missing"] = ""
    """It reads a T that the problem lacks, or lacks the one that the problem has."""
    is_noisy: bool = False
    """It prints more lines than the answer has."""

    def accepts(self, question: Question) -> bool:
        return not (question.parts and self.count_line)

    def text_of(self, question: Question) -> str:
        if self.count_line == "missing":
            return question.text.partition("\n")[2]
        return "1\n" + question.text if self.count_line else question.text


class Trial(NamedTuple):
    """One run of a program on one input, and what it amounts to."""

    question: Question
    run: Run
    printed: Printed
    verdict: Verdict | None
    """None where the run says nothing: it was cut short, or its output cannot be read."""
    seconds: float
    """Of CPU time."""
    is_final: bool
    """It ran in a fresh process and got all the time that it may take. Else a failure is only a
    suspicion."""
    crash_line: int | None = None
    on_pypy: bool = False

    @property
    def cases(self) -> Cases:
        return self.question.cases

    @property
    def is_failure(self) -> bool:
        """Worse than right answers in the wrong form."""
        return self.verdict not in (None, "no-counterexample", "presentation")

    @property
    def is_real_failure(self) -> bool:
        """A failure on an input that the judge may well have, unlike an empty board."""
        return self.is_failure and not self.question.is_empty

    @property
    def cost(self) -> float:
        """What it counts for, in seconds, wherever the number of runs must be bounded. This is its
        CPU time, so that a busy machine changes nothing, unless it plainly sleeps."""
        asleep = self.run.seconds - _MOST_LOAD * self.seconds
        if asleep > _LEAST_SLEEP_SECONDS:
            return self.seconds + min(asleep, _MOST_SLEEP_SECONDS)
        return max(self.seconds, _PROCESS_SECONDS if self.run.is_fresh else 0)

    @property
    def is_right(self) -> bool:
        return self.verdict in ("no-counterexample", "presentation")

    @property
    def is_silent(self) -> bool:
        return all(answer is None for answer in self.printed)

    @property
    def wrong_parts(self) -> list[Question]:
        answered = zip(self.question.singles, self.printed, strict=True)
        return [part for part, printed in answered if not _agree((printed,), part.answers)]

    @property
    def kind(self) -> tuple[object, ...]:
        """Shrinking must keep this, or it would slide from one bug to another."""
        if self.verdict == "runtime-error":
            exceptions = _EXCEPTION.findall(self.run.errors[-2000:] if self.crash_line else "")
            return self.verdict, self.crash_line, exceptions[-1:]
        return self.verdict, self.verdict == "wrong-answer" and self.is_silent


def judge(question: Question, run: Run, form: Form, is_final: bool = False) -> Trial:
    printed: Printed = (None,) * len(question.answers)
    verdict: Verdict | None
    if run.breach:
        verdict = _LIMIT_VERDICTS.get(run.breach)
    elif run.status != 0:
        is_full = _OUT_OF_MEMORY.search(run.errors[:100_000])
        verdict = "memory-limit" if is_full else "runtime-error"
    elif question.is_answered_by(run.output):
        printed = question.answers
        verdict = "presentation" if form.count_line else "no-counterexample"
    else:
        printed = form.reader(run.output, question.answers)
        verdict = "presentation" if _agree(printed, question.answers) else "wrong-answer"
    if _is_excused(question, verdict, printed, form, is_final):
        verdict = None
    return Trial(question, run, printed, verdict, run.cpu_seconds, is_final)


def _agree(printed: Printed, answers: tuple[str, ...]) -> bool:
    pairs = zip(printed, answers, strict=True)
    return all(one is not None and one.split() == answer.split() for one, answer in pairs)


def _is_excused(
    question: Question, verdict: Verdict | None, printed: Printed, form: Form, is_final: bool
) -> bool:
    if verdict == "time-limit" and not question.is_light:
        # The judge's own files may hold fewer large cases than ours.
        is_decisive = not question.parts or question.weight <= Size.SMALL
        if not (is_final and is_decisive):
            return True
    if not form.is_noisy:
        return False
    # Debug prints, which are reported anyway, can hide answers and use up time and room.
    if verdict in ("time-limit", "output-limit"):
        return question.weight > Size.TINY or bool(question.parts)
    return verdict == "wrong-answer" and bool(question.parts) and None in printed
