"""The question about a failing program, for a model's server or for a chat window."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gridsiege.base.language import _
from gridsiege.base.text import excerpt, fenced, harmless
from gridsiege.check.result import Result
from gridsiege.check.trial import Trial
from gridsiege.check.wording import cause_sentences
from gridsiege.programs.source import Source
from gridsiege.spec.manual import format_in_words, limits_in_words

_MOST_LINES, _MOST_COLUMNS = 60, 200
"""Of an input or an output. Small models read only a few thousand tokens."""
_FOLDERS = re.compile(r"(?<![\w)\]])(?:[A-Za-z]:|~)?(?:[\\/][\w.+@~-]+)+[\\/](?=\w)")


def trial_to_mend(result: Result) -> Trial | None:
    """The run that a question would be about. None where there is nothing to ask."""
    if not result.source or result.other_problem:
        return None
    is_slow = "slow" in result.warnings
    return result.failure or (result.timing.trial if result.timing and is_slow else None)


def question_about(result: Result) -> str:
    """In the user's language. Empty where there is nothing to ask."""
    problem, source, trial = result.problem, result.source, trial_to_mend(result)
    if not (source and trial):
        return ""
    label = f" ({problem.judge.label})" if problem.judge.label else ""
    opening = _("My program for the coding-test problem “{title}” does not pass. Please fix it.")
    causes = [] if result.hides_spoilers else cause_sentences(result)
    if result.as_judged:
        trial = trial._replace(run=result.as_judged)
        causes.append(_("It reads the input in another format than the one above."))
    parts = [
        opening.format(title=_(problem.title) + label),
        _section(_("Rules"), map(_, problem.rules)),
        _section(_("Input and output"), format_in_words(problem)),
        _section(_("Limits"), limits_in_words(problem)),
        _titled(_("My program"), fenced(source.text, source.language)),
        _titled(_("How it fails"), failure_in_words(trial, source)),
        anonymous(_section(_("What testing has shown"), causes), source),
        _(
            "Keep my method and my names, and change as little as you can. Say briefly what is"
            " wrong."
        )
        + f" {request_for_whole_file()}",
    ]
    return harmless("\n\n".join(filter(None, parts))) + "\n"


def request_for_whole_file() -> str:
    return _("Give the whole corrected file in one fenced code block, with nothing left out.")


def is_late(trial: Trial) -> bool:
    """Of a trial that did not pass: whether time is all that is wrong with it."""
    return trial.verdict in ("time-limit", "no-counterexample") or trial.run.breach == "time"


def failure_in_words(trial: Trial, source: Source) -> str:
    """What goes wrong in a run of the source or of a version of it, with the input."""
    return "\n".join(_parts_of_failure(trial, source))


def _parts_of_failure(trial: Trial, source: Source) -> Iterator[str]:
    question, run = trial.question, trial.run
    if is_late(trial):
        yield _("It takes too long on this input.")
    elif trial.verdict == "runtime-error":
        yield _("It crashes on this input.")
    elif trial.verdict == "memory-limit":
        yield _("It uses too much memory on this input.")
    elif run.breach:
        yield _("It writes far too much on this input.")
    else:
        yield _("Its output is not exactly the expected one on this input.")
    yield _listing(_("Input"), question.text)
    yield _listing(_("Expected output"), question.expected)
    if not is_late(trial):
        yield _listing(_("Actual output"), anonymous(excerpt(run.output), source) or _("(nothing)"))
    if trial.verdict == "runtime-error" and run.errors.strip():
        yield _listing(_("Error output"), anonymous(excerpt(run.errors), source))


def anonymous(text: str, source: Source) -> str:
    """Without folders and the file's name, which often say who the user is."""
    home = Path.home()
    for spelling in {str(home), home.as_posix()} if home.name else ():
        text = re.sub(rf"(?<!\w){re.escape(spelling)}(?!\w)", "~", text)
    return _FOLDERS.sub("", text.replace(source.name, f"solution{Path(source.name).suffix}"))


def _listing(label: str, text: str) -> str:
    shown = excerpt(text, _MOST_LINES, _MOST_COLUMNS)
    if shown != text.rstrip():
        label = _("{label} (shortened)").format(label=label)
    return f"{label}:\n{fenced(shown)}"


def _section(title: str, sentences: Iterable[str]) -> str:
    return _titled(title, "\n".join(f"- {sentence}" for sentence in sentences))


def _titled(title: str, text: str) -> str:
    return text and f"## {title}\n{text}"
