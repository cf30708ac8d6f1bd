"""Run one check in the terminal: show its findings as they come, and save its files."""

import threading
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.check.result import Report, Result
from gridsiege.cli import console, saving, status
from gridsiege.cli.submission import hand_over
from gridsiege.reports import classroom, data, program, question
from gridsiege.reports.blocks import Block
from gridsiege.service.events import Assigned, Event, Found, Notice, Progress, Stage
from gridsiege.service.request import Request
from gridsiege.service.run import check

_SKIPPED_SHOWN, _MESSAGE_LINES = 40, 20
_PARTS: dict[Stage, Callable[[Result], Iterable[Block]]] = {
    "verdict": program.opening,
    "cause": program.cause,
    "fix": program.repair,
    "model": question.from_model,
}
"""The parts of a lone program's report that are shown as soon as their stage has ended."""


def check_and_show(
    request: Request, arguments: Namespace, is_outdated: Callable[[], bool] = bool
) -> tuple[Report, int]:
    """The report and the exit status. A check that becomes outdated ends without another word."""
    interrupted = threading.Event()
    with console.on_interrupt(interrupted.set), console.Progress() as progress:
        listener = _Listener(arguments, progress)
        report = check(request, listener.hear, lambda: interrupted.is_set() or is_outdated())
    if report.was_cancelled and not interrupted.is_set():
        return report, status.FINE
    try:
        listener.show_the_rest(report, request)
    finally:  # a full disk must not cost the files too
        saving.save(report, arguments)
    if report.results and (copy := report.results[0].copy):
        hand_over(copy, Path(arguments.submission), may_print=not arguments.json)
    return report, _status(report, arguments)


class _Listener:
    """Prints what a check emits."""

    def __init__(self, arguments: Namespace, progress: console.Progress) -> None:
        self._arguments, self._progress = arguments, progress
        self._is_live = self._has_printed = False
        self._shown: set[Stage] = set()
        self._verdict = ""
        """Under --watch, it leads the line of progress, as the report pushes it out of view."""

    def hear(self, event: Event) -> None:
        match event:
            case Notice(text):
                console.warn(text)
            case Progress(text, done, total):
                self._progress.update(self._verdict + text, done, total)
            case Assigned(report):
                self._refuse_flags_for_one(report)
                self._is_live = len(report.results) == 1 and not self._arguments.json
            case Found("own-inputs", _number, result) if self._arguments.watch:
                _warn_lines("\n".join(one.sentence for one in result.own_inputs))
            case Found(stage, _number, result) if self._is_live and stage in _PARTS:
                if result.verdict:
                    self._shown.add(stage)
                    if self._arguments.watch:
                        self._verdict = f"[{program.verdict_text(result)}] "
                    self._show(_PARTS[stage](result))

    def show_the_rest(self, report: Report, request: Request) -> None:
        results, skipped, arguments = report.results, report.skipped, self._arguments
        unnamed = () if len(skipped) == 1 and not results else skipped
        passed_over = classroom.skipped_files(unnamed, _SKIPPED_SHOWN)
        if arguments.json:
            selection = request.selection
            console.put(data.as_json(None if selection.added else selection.problem, report))
        elif len(results) == 1 and (results[0].verdict or results[0].fault):
            result = replace(results[0], own_inputs=()) if arguments.watch else results[0]
            missed = [part(result) for stage, part in _PARTS.items() if stage not in self._shown]
            offer = () if arguments.question or arguments.out else question.how_to_get(result)
            ending = [*program.ending(result), *offer]
            for blocks in *missed, ending, passed_over, classroom.people(report):
                self._show(blocks)
        else:
            self._show([*passed_over, *(classroom.overview(report) if results[1:] else ())])
        # The table and the JSON have no room for a build's message.
        untold = (one for one in results if arguments.json or (one.lacks_toolchain and results[1:]))
        for message in dict.fromkeys(result.build_message for result in untold):
            _warn_lines(message)
        if arguments.json or results[1:]:
            _warn_of_model_failures(results)

    def _show(self, blocks: Iterable[Block]) -> None:
        if listed := list(blocks):
            if self._has_printed:
                console.put("")
            console.show(listed)
            self._has_printed = True

    def _refuse_flags_for_one(self, report: Report) -> None:
        for flag in "patch", "submission", "question":
            if len(report.results) > 1 and getattr(self._arguments, flag):
                cause = _("--{flag} is for one program, and there are {count}")
                raise InputError(cause.format(flag=flag, count=len(report.results)))
        if self._arguments.case and classroom.has_many_problems(report.results):
            raise InputError(_("--case is for one problem; name it before the files"))


def _status(report: Report, arguments: Namespace) -> int:
    results, skipped = report.results, report.skipped
    if report.was_cancelled:
        text = _("Interrupted. Programs left unchecked: {count}.")
        console.warn(text.format(count=sum(not result.verdict for result in results)))
        return status.INTERRUPTED
    has_failed = any(one.fault and not one.verdict for one in results)
    has_failed |= any(one.kind == "our-fault" for one in skipped)
    for result in results if arguments.json or results[1:] else ():
        if result.fault:
            console.warn(f"{result.program}: {program.fault_text(result.fault)}")
    if not results and len(skipped) == 1:
        _warn_lines(skipped[0].message)
        console.warn(skipped[0].sentence)
        if not has_failed:
            return status.NOT_BUILT if skipped[0].message else status.BAD_INPUT
    if has_failed:
        return status.OUR_FAULT
    if not results:
        cause = _("no solution was found; to check files anyway, name them after their problem")
        raise InputError(cause, file=arguments.sources[0])
    if any(result.failure for result in results):
        return status.COUNTEREXAMPLE
    is_built = all(result.verdict != "build-error" for result in results)
    return status.FINE if is_built else status.NOT_BUILT


def _warn_of_model_failures(results: Sequence[Result]) -> None:
    """One that several programs share, such as a refused key, is told once."""
    programs = defaultdict(list)
    for result in results:
        if failure := question.model_failure(result):
            programs[failure].append(result.program)
    for failure, names in programs.items():
        who = _("{count} programs").format(count=len(names)) if names[1:] else names[0]
        console.warn(f"{who}: {failure}")


def _warn_lines(message: str) -> None:
    for line in message.splitlines()[:_MESSAGE_LINES]:
        console.warn(line)
