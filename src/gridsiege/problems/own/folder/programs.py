"""Get inputs, answers and verdicts from a folder's programs, and tell their faults from others'."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from random import Random
from threading import RLock

from gridsiege.base.errors import ProblemError, RefusedInput
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.problems.own.folder.comparing import is_same
from gridsiege.problems.own.folder.layout import Role, answer_file, testlib_above
from gridsiege.problems.own.folder.metadata import Metadata, text_in
from gridsiege.problems.own.folder.running import Clock, FolderProgram
from gridsiege.problems.own.programs import fault_in, last_words, lasting_supervisor
from gridsiege.programs.limits import OUTPUT_BYTES
from gridsiege.programs.runner import Run
from gridsiege.programs.source import language_of
from gridsiege.programs.supervisor import Supervisor
from gridsiege.spec.folder import Solved
from gridsiege.spec.search import usable_cores

PATIENCE_SECONDS = 10.0
"""The least that a program of the folder gets for one run."""
_SECONDS_FOR_AN_EDIT = 1.0
"""An input of our own making that takes longer is of no help to anyone."""
_LEAST_MEGABYTES = 1024
_SHORT_BYTES = 2000
_MOST_ANSWER_CHARACTERS = OUTPUT_BYTES // 2
"""A right program may print more white space than ours, and must stay clear of the output limit."""
_QUICK_STARTS = 6
"""A run is quick if it takes no longer than so many starts of its language."""
_SEEDS = 10**9
_FASTEST_FIRST = "cpp", "c", "java", "python"
_REJECTIONS = 1, 2, 4, 8
"""testlib's exit statuses for a wrong answer, a wrong form, extra output and too little output."""
_REMEMBERED_VERDICTS, _LONGEST_REMEMBERED = 20_000, 2000


class ProblemFolder:
    """The `Folder` of spec/folder.py, which says what each public method is for."""

    def __init__(
        self, path: Path, files: dict[Role, list[Path]], metadata: Metadata, notes: list[str]
    ) -> None:
        self._path, self._by_role, self._metadata, self._notes = path, files, metadata, notes
        self.too_large: set[str] = set()
        self._headers = files["header"]
        if all(one.name != "testlib.h" for one in self._headers):
            self._headers = [*self._headers, *filter(None, [testlib_above(path)])]
        own = (one for role, paths in files.items() if role != "header" for one in paths)
        self.files: Sequence[Path] = [*own, *self._headers]
        self.languages = set(filter(None, map(language_of, self.files)))
        self.has_generator, self.has_validator, self.has_checker = (
            bool(files[role]) for role in ("generator", "validator", "checker")
        )
        self._seconds = max(PATIENCE_SECONDS, 2 * metadata.judge.seconds_for("python"))
        self._clock, self._lock = Clock(), RLock()
        self._supervisor: Supervisor | None = None
        self._forget()

    def run_under(self, supervisor: Supervisor) -> None:
        """From now on its programs are this supervisor's, to confine and to end."""
        self._supervisor = supervisor
        self._forget()

    def _forget(self) -> None:
        self._built: dict[Role, list[FolderProgram]] = {}
        self._origins: dict[int, str] = {}
        """By the hash of an input, where it came from."""
        self._confirmed: set[int] = set()
        self._remembered_check = lru_cache(_REMEMBERED_VERDICTS)(self._run_checker)

    def clock(self) -> float:
        return self._clock.seconds

    @property
    def notes(self) -> list[str]:
        text = _("An input from {name} was left out, as it or its answer runs to many megabytes.")
        return [*self._notes, *(text.format(name=name) for name in sorted(self.too_large))]

    # Inputs

    def generated(self, rng: Random) -> Solved | None:
        self._build_together("generator", "validator")
        generator = rng.choice(self._programs("generator"))
        seed = str(rng.randrange(_SEEDS))
        return self._printed_by(generator, generator.run_on_seed(seed, self._seconds), seed)

    def fixed(self, are_short: bool) -> Iterator[tuple[str, Solved]]:
        if self._metadata.has_no_input and are_short:
            yield "no-input", self.solved("")
        for path in sorted(self._by_role["input"], key=lambda one: one.stat().st_size):
            if (path.stat().st_size <= _SHORT_BYTES) == are_short:
                self._build_together("validator")
                is_too_large = path.stat().st_size > OUTPUT_BYTES
                solved = None if is_too_large else self._given(text_in(path), path, path.name)
                yield from self._held_to_its_answer_file(path, solved)
        if not are_short:
            self._build_together("singlegen")
            for program in self._programs("singlegen"):
                solved = self._printed_by(program, program.run_alone(self._seconds))
                yield from self._held_to_its_answer_file(program.path, solved)

    def edited(self, text: str) -> Solved | None:
        if not self.has_validator:
            return None
        run = self._programs("validator")[0].run(text, _SECONDS_FOR_AN_EDIT)
        if run.status or run.breach:
            return None
        self._rivals()
        with suppress(ProblemError):
            if solved := self._solved(text, _SECONDS_FOR_AN_EDIT):
                self._confirm(text, solved.answer, _SECONDS_FOR_AN_EDIT)
            return solved
        return None

    def valid(self, text: str) -> str:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n")
        text = text if text.endswith("\n") else f"{text}\n"
        for validator in self._programs("validator"):
            if validator.run(text, self._seconds).status == 0:
                break
            # People and generators leave spaces at the ends of lines, which testlib refuses.
            run = validator.run(text := _tidy(text) + "\n", self._seconds, fresh=True)
            if run.breach:
                raise self._fault(validator, text, run, self._seconds)
            if run.status:
                cause = _("{validator} refuses it ({reason})")
                raise RefusedInput(
                    cause.format(validator=validator.path.name, reason=last_words(run))
                )
        return text

    def _printed_by(self, generator: FolderProgram, run: Run, *seed: str) -> Solved | None:
        origin = " ".join([generator.path.name, *seed])
        if run.breach == "output":
            self.too_large.add(generator.path.name)
            return None
        fault = fault_in(run, self._seconds)
        if fault or not (run.output or self.has_validator):
            cause = _("run as “{command}”, it {fault}")
            cause = cause.format(command=origin, fault=fault or _("prints nothing"))
            raise generator.error(cause, run)
        return self._given(run.output, generator.path, origin)

    def _given(self, text: str, path: Path, origin: str) -> Solved | None:
        """An input that the folder itself gives, and so must stand by."""
        try:
            text = self.valid(text)
        except RefusedInput as error:
            cause = _("the input {input} is not valid: {reason}")
            cause = cause.format(input=_shown(text, origin), reason=error.cause)
            raise ProblemError(cause, file=str(path)) from None
        self._origins.setdefault(hash(text), origin)
        if not (solved := self._solved(text, self._seconds)):
            self.too_large.add(path.name)
        return solved

    def _held_to_its_answer_file(
        self, given: Path, solved: Solved | None
    ) -> Iterator[tuple[str, Solved]]:
        if not solved:
            self.too_large.add(given.name)
            return
        if stored := answer_file(given):
            answer = _tidy(text_in(stored))
            self._hold(self._first_right(), solved.text, solved.answer, stored.name, answer)
        yield given.name.partition(".")[0], solved

    # Answers

    def solved(self, text: str) -> Solved:
        if solved := self._solved(text, self._seconds):
            return solved
        fault = _("uses too much memory, or prints too much")
        raise self._first_right().error(self._on(text, fault))

    def _solved(self, text: str, seconds: float, fresh: bool = False) -> Solved | None:
        """None if the answer is too large to use."""
        right = self._first_right()
        run = _run_to_be_sure(right, text, seconds, fresh)
        if run.breach == "output" or len(run.output) > _MOST_ANSWER_CHARACTERS:
            return None
        if run.status or run.breach:
            raise self._fault(right, text, run, seconds)
        is_quick = run.cpu_seconds <= _QUICK_STARTS * right.start_seconds
        return Solved(text, _tidy(run.output), is_quick)

    def confirm(self, text: str, answer: str, afresh: bool = False) -> None:
        self._confirm(text, answer, self._seconds)
        if afresh and (again := self._solved(text, self._seconds, fresh=True)):
            self._hold(self._first_right(), text, again.answer, _("an earlier run of it"), answer)

    def _confirm(self, text: str, answer: str, seconds: float) -> None:
        if (key := hash((text, answer))) in self._confirmed:
            return
        first = self._first_right().path.name
        if self.has_checker and (run := self._checked(text, answer, answer)).status:
            cause = _("rejects the output of {name} ({reason})")
            cause = cause.format(name=first, reason=last_words(run))
            raise self._programs("checker")[0].error(self._on(text, cause))
        for rival in self._rivals():
            run = _run_to_be_sure(rival, text, seconds)
            if run.breach == "time" and seconds == self._seconds:
                continue  # a brute force is right too, and has no say on a large input
            if run.status or run.breach:
                raise self._fault(rival, text, run, seconds)
            self._hold(rival, text, _tidy(run.output), first, answer)
        self._confirmed.add(key)

    def _hold(self, right: FolderProgram, text: str, output: str, other: str, answer: str) -> None:
        """Raise unless the right program's output goes with the answer that `other` has."""
        if not self.accepts(text, answer, output):
            cause = _("prints “{output}”, but {other} has “{answer}”")
            cause = cause.format(output=_one_line(output), other=other, answer=_one_line(answer))
            said = self.objection(text, answer, output)
            raise right.error(self._on(text, f"{cause} ({said})" if said else cause))

    # Outputs

    def accepts(self, text: str, answer: str, output: str) -> bool:
        if not self.has_checker:
            return is_same(answer, output, is_exact=self._metadata.is_special is False)
        with suppress(_CheckerFailed):
            return (output := _tidy(output)) == answer or not self._checked(
                text, answer, output
            ).status
        return False

    def objection(self, text: str, answer: str, output: str) -> str:
        return last_words(self._checked(text, answer, _tidy(output))) if self.has_checker else ""

    def _checked(self, text: str, answer: str, output: str) -> Run:
        """The checker's run, if that has accepted or rejected the output."""
        is_short = len(text) + len(answer) + len(output) <= _LONGEST_REMEMBERED
        run = (self._remembered_check if is_short else self._run_checker)(text, answer, output)
        if self._has_failed(run):
            checker = self._programs("checker")[0]
            cause = _("fails on the output “{output}”: it {fault}")
            fault = fault_in(run, self._seconds)
            error = checker.error(
                self._on(text, cause.format(output=_one_line(output), fault=fault)), run
            )
            raise _CheckerFailed(error.cause, error.line, error.file)
        return run

    def _run_checker(self, text: str, answer: str, output: str) -> Run:
        checker, texts = self._programs("checker")[0], (text, f"{output}\n", f"{answer}\n")
        run = checker.run_on_files(texts, self._seconds)
        if self._has_failed(run) and not (run.is_fresh or run.breach):
            return checker.run_on_files(texts, self._seconds, fresh=True)
        return run

    def _has_failed(self, run: Run) -> bool:
        """Python and Java end with status 1 on any exception. Only an assertion is a verdict."""
        has_raised = re.search(r"^(Traceback \(|Exception in thread )", run.errors, re.M)
        has_crashed = has_raised and "AssertionError" not in run.errors
        return bool(run.breach or run.status not in (0, *_REJECTIONS) or has_crashed)

    # Its programs

    def _programs(self, role: Role) -> list[FolderProgram]:
        with self._lock:
            if role not in self._built:
                # A command that runs no other program has given none.
                supervisor = self._supervisor or lasting_supervisor(self.languages)
                self._supervisor = supervisor
                megabytes = max(_LEAST_MEGABYTES, 2 * self._metadata.judge.megabytes)
                settings = supervisor, self._clock, self._headers, megabytes, role == "correct"
                self._built[role] = [FolderProgram(one, *settings) for one in self._by_role[role]]
                if role == "correct":
                    self._built[role].sort(key=lambda one: _FASTEST_FIRST.index(one.language))
            return self._built[role]

    def _build_together(self, *roles: Role) -> None:
        """Only to save time: a program that does not build says so when it is run."""
        wanted = [self._programs("correct")[0], *(p for one in roles for p in self._programs(one))]
        if waiting := [one for one in wanted if not one.was_tried]:
            with ThreadPoolExecutor(usable_cores()) as pool:
                for program in waiting:
                    pool.submit(program.build)

    def _first_right(self) -> FolderProgram:
        """The fastest that builds."""
        rights = self._programs("correct")
        first = next(filter(self._builds, rights), rights[0])
        first.build()
        return first

    def _rivals(self) -> list[FolderProgram]:
        """The other right programs. They are not built until someone is about to be blamed."""
        return list(filter(self._builds, self._programs("correct")))[1:]

    def _builds(self, right: FolderProgram) -> bool:
        try:
            right.build()
        except ProblemError:
            text = _("{name} of the problem folder was left out: {reason}")
            note = text.format(name=right.path.name, reason=_("it does not build here"))
            self._notes += [note] * (note not in self._notes)
            return False
        return True

    def _fault(self, program: FolderProgram, text: str, run: Run, seconds: float) -> ProblemError:
        return program.error(self._on(text, fault_in(run, seconds) or ""), run)

    def _on(self, text: str, fault: str) -> str:
        shown = _shown(text, self._origins.get(hash(text), ""))
        return _("on the input {input} it {fault}").format(input=shown, fault=fault)


class _CheckerFailed(ProblemError):
    """The checker has neither accepted nor rejected an output."""


def _run_to_be_sure(program: FolderProgram, text: str, seconds: float, fresh: bool = False) -> Run:
    """A crash in a host may be the host's fault."""
    run = program.run(text, seconds, fresh)
    is_in_doubt = (run.status or run.breach) and run.breach != "time" and not run.is_fresh
    return program.run(text, seconds, fresh=True) if is_in_doubt else run


def _tidy(text: str) -> str:
    """Without white space at the end of any line, or of the whole."""
    return "\n".join([line.rstrip(" \t\r") for line in text.rstrip().split("\n")])


def _one_line(text: str) -> str:
    return shorten(" / ".join(text[:400].splitlines()), 200)


def _shown(text: str, origin: str) -> str:
    return f"“{_one_line(text)}”" + (f" ({origin})" if origin else "")
