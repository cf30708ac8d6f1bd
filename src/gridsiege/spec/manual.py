"""A problem's format and limits in words, as `rules` prints them."""

from gridsiege.base.language import _
from gridsiege.spec.derived import format_of
from gridsiege.spec.problem import Problem
from gridsiege.spec.reading import MOST_CASES


def format_in_words(problem: Problem) -> list[str]:
    if problem.folder:
        checked = _("Several outputs may be right, and a checker decides.")
        return [checked] if problem.folder.has_checker else []
    format, judge = format_of(problem), problem.judge
    sentences = [part.describe(format.letters) for part in format.parts]
    if judge.cases > 1:
        sentences.insert(0, _("The number of cases T. Then, for each case:"))
    if judge.tagged:
        output = _("Output: “#t answer” for each case, with t counted from 1.")
    else:
        output = _("Output: each case's answer.") if judge.cases > 1 else _("Output: the answer.")
    return [*sentences, *map(_, problem.legend), output]


def limits_in_words(problem: Problem) -> list[str]:
    judge, letters = problem.judge, {} if problem.folder else format_of(problem).letters
    parts = () if problem.folder else format_of(problem).parts
    sentences = [one for part in parts for one in part.promises(letters)]
    if judge.cases > 1:
        sentences.insert(0, "T: " + _("{least} to {most}").format(least=1, most=judge.cases))
    sentences += map(_, problem.promises)
    text = _(
        "One input: {c:g} s in C and C++, {java:g} s in Java, {python:g} s in Python; {mb} MB."
    )
    seconds = {language: judge.seconds_for(language) for language in ("c", "java", "python")}
    sentences.append(text.format(**seconds, mb=judge.megabytes))
    if judge.site.python_is_pypy:
        sentences.append(_("The judge runs Python programs with PyPy."))
    elif (pypy := judge.seconds_for("pypy")) != seconds["python"]:
        sentences.append(_("PyPy gets {seconds:g} s.").format(seconds=pypy))
    return sentences


def wider_limits_in_words(problem: Problem) -> str:
    """What the `solve` command takes beyond the judge's limits, if anything."""
    if not (limits := problem.wider_limits):
        return ""
    letters = format_of(problem).letters
    wider = [f"{letters[name]}: {one.limits({})}" for name, one in limits.items()]
    if problem.judge.cases > 1:
        wider.append("T: " + _("{least} to {most}").format(least=1, most=f"{MOST_CASES:,}"))
    return _("gridsiege solve takes more. {limits}").format(limits="; ".join(wider))
