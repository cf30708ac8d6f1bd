"""`gridsiege replay`"""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from gridsiege.base.errors import InputError
from gridsiege.base.files import check_target
from gridsiege.base.language import _
from gridsiege.cli import console, status, stepper
from gridsiege.cli.inputs import read_input
from gridsiege.cli.mistakes import find_mistake
from gridsiege.cli.solve import chosen_problem, refuse_flags, solve_all, uses_kernel
from gridsiege.replay.mistaken import with_mistake, wrong_answer_of
from gridsiege.replay.reasons import reason
from gridsiege.reports import lessons
from gridsiege.reports.blocks import Block, Paragraph, Picture
from gridsiege.spec.case import Cases
from gridsiege.spec.catalogue import Mistake
from gridsiege.spec.examples import example_of
from gridsiege.spec.problem import Problem
from gridsiege.spec.search import Moves, Options, Planner, usable_cores
from gridsiege.spec.story import Story


def run(arguments: Namespace) -> int:
    problem = chosen_problem(arguments)
    if problem.folder:
        raise InputError(_("a problem folder has no steps to replay"), file=problem.file)
    if not problem.planner:
        refuse_flags(problem, arguments, "moves", "plain")
    mistake = find_mistake(problem, arguments.mistake) if arguments.mistake else None
    if arguments.html:
        check_target(Path(arguments.html), ".html", ".htm")
    cases, number = _cases(problem, mistake, arguments)
    story = _story(problem, cases[:number], mistake, arguments.moves)
    if mistake and not (story.parting or _shows_by_answer(problem, mistake, cases[number - 1])):
        text = _(
            "This mistake changes nothing here. Without a file and moves, it is shown on an input"
            " where it does."
        )
        console.warn(text)
    if arguments.html:
        title = [_(problem.title), *([mistake.label] if mistake else [])]
        if len(cases) > 1:
            title.append(_("case {number} of {count}").format(number=number, count=len(cases)))
        _save_page(problem, ": ".join(title), story, mistake, Path(arguments.html))
    elif arguments.plain:
        boards = ("\n".join(" ".join(map(str, row)) for row in board) for board in story.boards)
        console.put("\n\n".join(boards))
    elif sys.stdin and console.is_terminal(sys.stdin) and console.takes_escape_codes(sys.stdout):
        stepper.step_through(story)
    else:
        console.show([Picture(story, range(len(story.steps)))])
    return status.FINE


def _shows_by_answer(problem: Problem, mistake: Mistake, case: Any) -> bool:
    return not problem.replayer and wrong_answer_of(problem, mistake, case) is not None


def _cases(problem: Problem, mistake: Mistake | None, arguments: Namespace) -> tuple[Cases, int]:
    """The input's cases, and the number of the one to show."""
    if mistake and arguments.file is None:
        cases = example_of(problem, mistake.variants[0])
        number = arguments.case or len(cases)
    else:
        cases, number = tuple(read_input(problem, arguments.file or "-").cases), arguments.case or 1
        if len(cases) > 1 and not arguments.case:
            text = _("Showing case 1 of {count}. Choose another with --case.")
            console.warn(text.format(count=len(cases)))
    if number > len(cases):
        cause = _("there is no case {number}: the input has {count}")
        raise InputError(cause.format(number=number, count=len(cases)))
    return cases, number


def _story(problem: Problem, cases: Cases, mistake: Mistake | None, moves: Moves | None) -> Story:
    """The story of the last case. Earlier ones matter to a mistake that spans cases."""
    if not (problem.planner and problem.replayer):
        if mistake:
            return with_mistake(problem, mistake, cases[-1])
        if story := reason(problem, cases[-1]):
            return story
        raise InputError(_("{name} has no steps() to replay").format(name=problem.name))
    problem.replayer.check(cases[-1], moves)
    if not mistake:
        played = moves or _best_moves(problem.planner, cases[-1])
        return problem.replayer.right_game(cases[-1], played, are_best=not moves)
    spans_cases = len(example_of(problem, mistake.variants[0])) > 1
    cases = cases if spans_cases else cases[-1:]
    workload = problem.catalogue and problem.catalogue.workload
    if workload and max(map(workload, cases)) > 1:
        raise InputError(
            _("a mistake can be replayed only on a case no heavier than the judge's largest")
        )
    return problem.replayer.mistaken_game(cases, mistake, moves)


def _best_moves(planner: Planner, case: Any) -> Moves:
    options = Options(compiled=uses_kernel(planner), jobs=usable_cores())
    (best,), was_interrupted = solve_all(planner, [case], options, None)
    if was_interrupted:
        raise KeyboardInterrupt
    return best.moves


def _save_page(
    problem: Problem, title: str, story: Story, mistake: Mistake | None, path: Path
) -> None:
    from gridsiege.cli.replacing import save_as
    from gridsiege.reports import page

    blocks: list[Block] = [Picture(story, ()), *lessons.rules_in_brief(problem)]
    if mistake and problem.replayer:
        blocks.insert(1, Paragraph(_(mistake.advice)))
    save_as(str(path), page.render(title, blocks))
