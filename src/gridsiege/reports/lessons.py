"""A problem's rules and its named mistakes, as blocks."""

from gridsiege.base.language import _
from gridsiege.replay.reasons import reason
from gridsiege.reports.blocks import Block, CommandTip, Heading, Items, Listing, Paragraph, Picture
from gridsiege.spec.catalogue import Mistake, combine, printed_answers
from gridsiege.spec.derived import answer_of, input_text
from gridsiege.spec.examples import example_of
from gridsiege.spec.manual import format_in_words, limits_in_words, wider_limits_in_words
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import written_cases
from gridsiege.spec.story import Story

_MOST_CAPTIONS = 24


def rules(problem: Problem) -> list[Block]:
    label = f" ({problem.judge.label})" if problem.judge.label else ""
    title = Heading(_(problem.title) + label, "good")
    return [title, *statement(problem), *_example_in_words(problem)]


def statement(problem: Problem) -> list[Block]:
    return [
        *rules_in_brief(problem),
        Heading(_("Input and output")),
        Items(format_in_words(problem) or [_("A problem folder does not describe its format.")]),
        Heading(_("Limits")),
        Items(limits_in_words(problem)),
        *([CommandTip(wider)] if (wider := wider_limits_in_words(problem)) else []),
    ]


def rules_in_brief(problem: Problem) -> list[Block]:
    sentences = [_(rule) for rule in problem.rules]
    return [Heading(_("Rules")), Items(sentences, numbered=True)] if sentences else []


def example_that_plays(problem: Problem) -> list[Block]:
    """For a page."""
    listings, story = _example(problem)
    return [Picture(story, ()), *listings] if story else listings


def _example_in_words(problem: Problem) -> list[Block]:
    listings, story = _example(problem)
    if not story:
        return listings
    captions = [frame.caption for (frame,) in story.steps]
    if len(captions) > _MOST_CAPTIONS:
        captions[_MOST_CAPTIONS - 2 : -1] = ["..."]
    return [*listings, Heading(_("Why this is the answer")), Items(captions)]


def _example(problem: Problem) -> tuple[list[Block], Story | None]:
    """Its input and output, and the story of that answer."""
    if not problem.example:
        return [], None
    (case,) = written_cases(problem, problem.example)
    listings: list[Block] = [
        Listing(_("Example input"), input_text(problem, [case])),
        Listing(_("Example output"), problem.judge.output_text([answer_of(problem, case)])),
    ]
    return listings, reason(problem, case)


def mistake_in_brief(mistake: Mistake) -> list[Block]:
    return [Heading(mistake.label_with_id), Paragraph(_(mistake.advice))]


def mistake_in_full(problem: Problem, mistake: Mistake) -> list[Block]:
    cases = example_of(problem, mistake.variants[0])
    wrong = printed_answers(combine(mistake.variants[:1]), cases)
    answers = _("Right answer: {right}. With the mistake: {wrong}.").format(
        right=", ".join(answer_of(problem, case) for case in cases),
        wrong=", ".join(_("no answer") if answer is None else answer for answer in wrong),
    )
    forms = list(dict.fromkeys(_(variant.summary) for variant in mistake.variants))
    return [
        *mistake_in_brief(mistake),
        *([Items(forms)] if len(forms) > 1 else []),
        Listing(_("Smallest input"), input_text(problem, cases)),
        Paragraph(answers),
    ]
