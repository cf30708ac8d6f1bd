"""`gridsiege solve`"""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.cli import console, status
from gridsiege.cli.inputs import read_for_folder, read_input, tell
from gridsiege.spec.case import answer_text
from gridsiege.spec.problem import Problem
from gridsiege.spec.search import Options, Planner, Solution, Watch, usable_cores

_QUIET_SECONDS, _REDRAW_SECONDS = 0.4, 0.1
"""A search shows progress only once the wait is noticeable, and no faster than one can read."""
_ERASE_LINE, _WRAP_OFF, _WRAP_ON = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"


def run(arguments: Namespace) -> int:
    problem = chosen_problem(arguments)
    if problem.planner:
        return _search(problem, problem.planner, arguments)
    refuse_flags(problem, arguments, "moves", "method", "time_limit")
    if problem.folder:
        return _ask_folder(problem, arguments)
    given, started = read_input(problem, arguments.file), time.perf_counter()
    answers = list(map(problem.answer_quickly, given.cases))
    seconds, texts = time.perf_counter() - started, list(map(answer_text, answers))
    if arguments.json:
        plain = (one if isinstance(one, int) else answer_text(one) for one in answers)
        _print_json(problem, "python", [(answer, (), True) for answer in plain])
    else:
        console.put(problem.judge.output_text(texts).rstrip("\n"))
    tell(given.disagreements(texts), arguments.file)
    if arguments.stats:
        console.warn(_("time: {seconds:.3f} s").format(seconds=seconds))
    return status.FINE


def _ask_folder(problem: Problem, arguments: Namespace) -> int:
    assert problem.folder
    text, started = read_for_folder(problem, arguments.file), time.perf_counter()
    answer = problem.folder.solved(text).answer
    seconds = time.perf_counter() - started
    problem.folder.confirm(text, answer)
    if arguments.json:
        _print_json(problem, "folder", [(answer, (), True)])
    else:
        console.put(answer)
    if arguments.stats:
        console.warn(_("time: {seconds:.3f} s").format(seconds=seconds))
    return status.FINE


def chosen_problem(arguments: Namespace) -> Problem:
    given = {name: value for name in problems.OPTIONS if (value := getattr(arguments, name))}
    return problems.find(arguments.problem, **given)


def refuse_flags(problem: Problem, arguments: Namespace, *names: str) -> None:
    for name in names:
        if getattr(arguments, name):
            cause = _("{name} is not played in moves, so --{flag} does not apply to it")
            raise InputError(cause.format(name=problem.name, flag=name.replace("_", "-")))


def _search(game: Problem, planner: Planner, arguments: Namespace) -> int:
    given, method = read_input(game, arguments.file), arguments.method or "fast"
    compiled = uses_kernel(planner) and method == "fast"
    options = Options(method, compiled, arguments.jobs or usable_cores(), arguments.memory << 20)
    started = time.perf_counter()
    solutions, was_interrupted = solve_all(planner, given.cases, options, arguments.time_limit)
    seconds = time.perf_counter() - started
    engine = "compiled" if compiled else "python"
    if arguments.json:
        _print_json(game, engine, [(one.answer, one.moves, one.optimal) for one in solutions])
    else:
        _print_text(game, solutions, arguments.moves)
    if arguments.stats:
        text = _("method: {method}, engine: {engine}, states: {states:,}, time: {seconds:.3f} s")
        states = sum(solution.states for solution in solutions)
        console.warn(text.format(method=method, engine=engine, states=states, seconds=seconds))
    if unproven := [str(n) for n, solution in enumerate(solutions, 1) if not solution.optimal]:
        listed = ", ".join(unproven[:10] + ["..."] * (len(unproven) > 10))
        text = _("Stopped early. This is the best found, and is not proven (case {cases}).")
        console.warn(text.format(cases=listed))
    else:
        tell(given.disagreements([str(one.answer) for one in solutions]), arguments.file)
    return status.INTERRUPTED if was_interrupted else status.NOT_PROVEN if unproven else status.FINE


def uses_kernel(planner: Planner) -> bool:
    return planner.has_kernel and os.environ.get("GRIDSIEGE_ENGINE") != "python"


class _SearchProgress:
    """A line of progress without Rich, which takes longer to load than most searches take."""

    def __init__(self) -> None:
        self._due, self._is_shown = time.monotonic() + _QUIET_SECONDS, False

    def update(self, text: str) -> None:
        if time.monotonic() >= self._due:
            self._due, self._is_shown = time.monotonic() + _REDRAW_SECONDS, True
            # A line that is cut shows its last character at the edge, so that is a space.
            print(f"{_ERASE_LINE}{_WRAP_OFF}{text} ", end=_WRAP_ON, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._is_shown:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)


def solve_all(
    planner: Planner, cases: Sequence[Any], options: Options, seconds: float | None
) -> tuple[list[Solution], bool]:
    """Search each case. Gives the solutions, and whether the user interrupted."""
    solutions: dict[int, Solution] = {}
    index = 0

    def report(best: int, states: int) -> None:
        text = _("Case {number} of {count}: best so far {best}, {states:,} states. Ctrl-C stops.")
        progress.update(text.format(number=index + 1, count=len(cases), best=best, states=states))

    def interrupt() -> None:
        watch.interrupted = True

    watch = Watch(seconds, report if console.takes_escape_codes(sys.stderr) else None)
    end = watch.deadline
    with closing(_SearchProgress()) as progress, console.on_interrupt(interrupt):
        # One hard case must not starve the others, so each first gets its share of the time.
        for index, case in enumerate(cases):
            if end is not None:
                now = time.monotonic()
                watch.deadline = now + (end - now) / (len(cases) - index)
            solutions[index] = planner.search(case, options, watch)
        watch.deadline = end
        for index, first in solutions.items():
            if not first.optimal and not watch.should_stop(first.answer, first.states):
                again = planner.search(cases[index], options, watch)
                better = min if planner.fewer_is_better else max
                solutions[index] = better(again, first, key=lambda solution: solution.answer)
    return list(solutions.values()), watch.interrupted


def _print_text(game: Problem, solutions: Sequence[Solution], with_moves: bool) -> None:
    lines = game.judge.output_text([solution.answer for solution in solutions]).splitlines()
    if with_moves:
        moves = (_("moves: {moves}").format(moves=",".join(map(str, s.moves))) for s in solutions)
        lines = [line for pair in zip(lines, moves, strict=True) for line in pair]
    console.put("\n".join(lines))


def _print_json(problem: Problem, engine: str, solved: Sequence[tuple[object, ...]]) -> None:
    import json

    cases = [dict(zip(("answer", "moves", "optimal"), one, strict=True)) for one in solved]
    names = {"game": problem.name, "problem": problem.name}
    console.put(json.dumps({**names, "engine": engine, "cases": cases}))
