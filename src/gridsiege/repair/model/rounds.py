"""Ask a model for a fix, and send each failure back to it, for a few rounds."""

from dataclasses import replace

from gridsiege.base.language import N_, _
from gridsiege.base.text import fenced, shorten
from gridsiege.check.fix import Consultation, Fix, Repair
from gridsiege.check.result import Result
from gridsiege.check.tester import Tester
from gridsiege.programs.source import Source
from gridsiege.repair.model.client import Client, Message, NoReply
from gridsiege.repair.model.judging import Judge, Rejection
from gridsiege.repair.model.question import question_about, request_for_whole_file, trial_to_mend
from gridsiege.repair.model.reading import program_in, seems_abridged, without_thoughts
from gridsiege.repair.model.statements import words_of

ROUNDS = 3
"""Each costs money or minutes, and a model that has failed three times tends to repeat itself."""
_WAITING = N_("waiting for the model... round {count}")
_LONGEST_PROSE, _LONGEST_QUOTE = 500, 120


def with_models_fix(result: Result, tester: Tester, client: Client, is_unconfined: bool) -> Result:
    """For a result that has a `trial_to_mend`. Whatever goes wrong with the model costs only the
    fix. Raises `Stopped`."""
    model = client.server.model
    outcome = _outcome(result, tester, client, is_unconfined)
    if isinstance(outcome, str):
        return replace(result, consultation=Consultation(model, outcome))
    repair = (result.repair or Repair())._replace(fixes=(outcome,), partial=None)
    return replace(result, repair=repair, consultation=Consultation(model))


def _outcome(result: Result, tester: Tester, client: Client, is_unconfined: bool) -> Fix | str:
    """A fix, or why there is none."""
    source, trial = result.source, trial_to_mend(result)
    assert source and trial
    if "writes" not in tester.supervisor.confinement.protections and not is_unconfined:
        return _(
            "It was not asked, as this computer could not confine its code. --unconfined runs"
            " that with your own rights."
        )
    judge, question = Judge(tester, trial), Message("user", question_about(result))
    if name := judge.hazard_in(source):
        text = _(
            "It was not asked, as the source uses “{name}”, which is not safe to run here in a"
            " model's code."
        )
        return text.format(name=name)
    tester.end_hosts()
    chat = [question]
    for number in range(1, ROUNDS + 1):
        tester.setup.tell_progress(_WAITING, number)
        try:
            reply = client.ask(chat)
        except NoReply as error:
            return str(error)
        answer = without_thoughts(reply.text)
        program = program_in(answer, source)
        outcome = _judged(program, source, judge) if program else _without_program(answer)
        if isinstance(outcome, Fix):
            return outcome
        cut_off = Rejection(_("The reply was cut off at the model's limit on length."))
        rejection = cut_off if reply.is_cut_off else outcome
        said = fenced(program.text, source.language) if program else shorten(answer, _LONGEST_PROSE)
        feedback = "\n\n".join(filter(None, [*rejection, request_for_whole_file()]))
        # Earlier rounds are left out, as they would push the rules out of a small model's context.
        chat = [question, Message("assistant", said or "..."), Message("user", feedback)]
    text = _("It was asked {count} times. The last time: {reason}")
    return text.format(count=ROUNDS, reason=rejection.summary)


def _judged(program: Source, original: Source, judge: Judge) -> Fix | Rejection:
    if words_of(program) == words_of(original):
        return Rejection(_("The program in the reply is the same as before."))
    outcome = judge.fix_from(program)
    if isinstance(outcome, Rejection) and seems_abridged(program, original):
        return Rejection(_("The program in the reply has parts left out."))
    return outcome


def _without_program(answer: str) -> Rejection:
    """The user sees its start, which may be a refusal."""
    if start := shorten(" ".join(answer.split()), _LONGEST_QUOTE):
        text = _("The reply holds no whole program. It begins: “{start}”")
        return Rejection(text.format(start=start))
    return Rejection(_("The reply holds no answer."))
