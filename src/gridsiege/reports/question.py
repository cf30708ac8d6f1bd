"""The question to copy into a chat window, and what came of asking a model, as blocks."""

from collections.abc import Iterator

from gridsiege.base.language import _
from gridsiege.check.result import Result
from gridsiege.repair.model.question import question_about, trial_to_mend
from gridsiege.reports import fix
from gridsiege.reports.blocks import Block, CommandTip, Hidden, Listing, Paragraph


def is_offered(result: Result) -> bool:
    """Whoever hides the fix does not want a chatbot to give it away either."""
    return bool(trial_to_mend(result)) and not result.hides_spoilers


def to_copy(result: Result) -> Iterator[Block]:
    """For a page, which folds it away."""
    if is_offered(result):
        yield Hidden(_("A question for a chatbot"), with_advice(result))


def with_advice(result: Result) -> list[Block]:
    text = _("Paste this into a chat window. Then check the program that you get back here.")
    return [Paragraph(text), Listing(_("Question"), question_about(result))]


def how_to_get(result: Result) -> Iterator[Block]:
    """For a terminal, which the question itself would flood."""
    has_models_fix = result.consultation and not result.consultation.failure
    if is_offered(result) and not has_models_fix:
        yield CommandTip(_("To ask a chatbot, --question FILE saves a question to paste."))


def from_model(result: Result) -> Iterator[Block]:
    if failure := model_failure(result):
        yield Paragraph(failure)
    elif result.consultation and result.repair:
        yield from fix.blocks(result.repair)
        text = _(
            "The model {model} wrote this, and gridsiege tested it. Read it before you use it."
        )
        yield Paragraph(text.format(model=result.consultation.model))


def model_failure(result: Result) -> str:
    """Empty unless a model was to be asked, and no fix came of it."""
    asked = result.consultation
    if not (asked and asked.failure):
        return ""
    return _("No fix from the model {model}. {reason}").format(
        model=asked.model, reason=asked.failure
    )
