"""What is known of why a program fails, in sentences."""

from gridsiege.base.language import N_, _
from gridsiege.check.finding import Claim, Finding
from gridsiege.check.result import Result

_CLAIMS: dict[Claim, str] = {
    "only": N_("It fails only when {situation}."),
    "only-alone": N_("Given one case at a time, it fails only when {situation}."),
    "crash": N_("It crashes only when {situation}."),
    "too-high": N_("Its answer is too high only when {situation}."),
    "too-low": N_("Its answer is too low only when {situation}."),
    "more-often": N_("It fails far more often when {situation}."),
    "nearly-always": N_("It nearly always fails when {situation}."),
}


def situation_sentence(finding: Finding) -> str:
    return _(_CLAIMS[finding.claim]).format(situation=_(finding.situation.text))


def cause_sentences(result: Result) -> list[str]:
    """For a reader that takes plain text, such as a language model."""
    sentences = []
    if result.crash and result.crash.line:
        sentences.append(_("It crashes on line {line}.").format(line=result.crash.line))
    if result.hot_spot:
        sentences.append(result.hot_spot.sentence)
    for mistake in result.diagnosis.explanations[0].mistakes if result.diagnosis else ():
        sentences.append(f"{_(mistake.title)}: {_(mistake.advice)}")
    if result.situation:
        sentences.append(situation_sentence(result.situation))
    return [*sentences, *result.observations]
