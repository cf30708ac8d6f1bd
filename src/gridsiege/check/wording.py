"""What is known of why a program fails, in sentences."""

from gridsiege.base.language import _
from gridsiege.check.result import Result


def cause_sentences(result: Result) -> list[str]:
    """For a reader that takes plain text, such as a language model."""
    sentences = []
    if result.crash and result.crash.line:
        sentences.append(_("It crashes on line {line}.").format(line=result.crash.line))
    if result.hot_spot:
        sentences.append(result.hot_spot.sentence)
    for mistake in result.diagnosis.explanations[0].mistakes if result.diagnosis else ():
        sentences.append(f"{_(mistake.title)}: {_(mistake.advice)}")
    return [*sentences, *result.observations]
