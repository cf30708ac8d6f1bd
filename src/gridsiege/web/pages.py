"""The page itself, and what it shows of the problems."""

from gridsiege import __version__, problems
from gridsiege.base.language import _
from gridsiege.programs.loading import DOCUMENTS
from gridsiege.reports import lessons
from gridsiege.spec.problem import Problem
from gridsiege.web import uploads
from gridsiege.web.instructor import FIX_SECONDS
from gridsiege.web.views import macros, template_named

STARTER_LANGUAGES = {"java": "Java", "cpp": "C++", "python": "Python"}


def front_page(nonce: str) -> str:
    """All that the browser needs is in it. Only a script or a style with the nonce takes effect."""
    settings = {
        "mostBytes": uploads.MOST_MEGABYTES << 20,
        "mostFiles": uploads.MOST_FILES,
        "tooLarge": uploads.too_large(),
        "readSuffixes": [*uploads.SOURCE_SUFFIXES, ".ipynb", ".zip"],
    }
    return template_named("app.html").render(
        nonce=nonce,
        version=__version__,
        lists=[(_(title), listed) for title, listed in problems.by_list()],
        names_of=_names_of,
        languages=STARTER_LANGUAGES,
        source_suffixes=[*uploads.SOURCE_SUFFIXES, *DOCUMENTS],
        roster_suffixes=uploads.ROSTER_SUFFIXES,
        fix_seconds=FIX_SECONDS,
        settings=settings,
    )


def _names_of(problem: Problem) -> str:
    """All that it can be searched for by."""
    return "|".join([problem.name, problem.judge.label, *problems.titles(problem)])


def problem_page(problem: Problem) -> str:
    address = problem.judge.site.address.format(number=problem.judge.number)
    statement, example = lessons.statement(problem), lessons.example_that_plays(problem)
    return str(macros("problems.html").one(problem, address, STARTER_LANGUAGES, statement, example))
