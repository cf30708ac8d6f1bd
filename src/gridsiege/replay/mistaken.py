"""The replay of a mistake that is known only by its answers, as those outside the games are."""

from dataclasses import replace
from typing import Any

from gridsiege.base.language import _
from gridsiege.replay.reasons import reason
from gridsiege.spec.catalogue import Mistake, combine, printed_answers
from gridsiege.spec.derived import answer_of, on_one_line
from gridsiege.spec.frames import Frame
from gridsiege.spec.problem import Problem
from gridsiege.spec.story import Story


def wrong_answer_of(problem: Problem, mistake: Mistake, case: Any) -> str | None:
    """By the first form of the mistake that shows on the case. None if none does."""
    for variant in mistake.variants:
        (answer,) = printed_answers(combine((variant,)), (case,))
        if answer != answer_of(problem, case):
            return _("no answer") if answer is None else answer
    return None


def with_mistake(problem: Problem, mistake: Mistake, case: Any) -> Story:
    """The run by the rules, and a last step that sets the mistake's answer beside its answer."""
    right = answer_of(problem, case)
    wrong = wrong_answer_of(problem, mistake, case) or right
    caption = _("Right answer: {right}. With the mistake: {wrong}.")
    caption = caption.format(right=on_one_line(right), wrong=on_one_line(wrong))
    note = _("The steps follow the rules. The last gives the answer with the mistake: {title}.")
    story = reason(problem, case) or Story([])
    last = story.steps[-1][0] if story.steps else Frame("")
    steps = [*story.steps, (last._replace(caption=f"{caption} {_(mistake.advice)}"),)]
    return replace(story, steps=steps, notes=(*story.notes, note.format(title=_(mistake.title))))
