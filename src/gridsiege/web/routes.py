"""What the page may ask of the server. A refusal is a sentence, which the page shows as it is."""

import json
import secrets
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from gridsiege import problems
from gridsiege.base import language
from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.programs.languages import REGISTRY
from gridsiege.spec.problem import Problem
from gridsiege.starters import starter
from gridsiege.web import instructor_view, pages, student_view
from gridsiege.web.instructor import DOWNLOADS, Homework, in_the_pages_words
from gridsiege.web.jobs import Job, Jobs
from gridsiege.web.student import Draft, StudentJob
from gridsiege.web.uploads import MOST_FILES, Upload, source_in
from gridsiege.web.views import PACKAGE, sentence_for

_MOST_FIELD_MEGABYTES = 8
"""Of a source or an input that is typed. The check has lower limits, and better words for them."""


class Call(NamedTuple):
    """One request, with its form read."""

    jobs: Jobs
    request: Request
    form: FormData

    def word(self, name: str) -> str:
        """From the path, the query or the form. Empty if it is in none."""
        given = {**self.form, **self.request.query_params, **self.request.path_params}.get(name, "")
        return given if isinstance(given, str) else ""

    def one_of(self, name: str, choices: list[str]) -> str:
        if (word := self.word(name)) not in choices:
            raise HTTPException(404)
        return word

    def uploads(self, name: str) -> list[Upload]:
        given = [one for one in self.form.getlist(name) if isinstance(one, UploadFile)]
        return [Upload(one.filename or "", one.file) for one in given]

    @property
    def problem(self) -> Problem:
        """Only ours: the name of a user's own is a path, of a file that would be run."""
        return problems.load(self.one_of("problem", [*problems.NUMBERS]))

    @property
    def chosen_problem(self) -> Problem | None:
        return self.problem if self.word("problem") else None

    @property
    def job(self) -> Job:
        if not (job := self.jobs.get(self.word("job"))):
            raise HTTPException(404, _("That check is no longer kept. Run it again."))
        return job


def _json(**members: object) -> Response:
    """In ASCII, since a program's output may hold what UTF-8 cannot."""
    return Response(json.dumps(members), media_type="application/json")


def front_page(_call: Call) -> Response:
    nonce = secrets.token_urlsafe()
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:;"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return HTMLResponse(pages.front_page(nonce), headers={"Content-Security-Policy": policy})


def change_language(call: Call) -> Response:
    """It is one for the whole process, so a running check would end in two."""
    if call.jobs.are_running:
        raise InputError(_("The language can be changed once no check is running."))
    language.use(call.one_of("language", [*language.LANGUAGES]))
    return _json()


def show_problem(call: Call) -> Response:
    return _json(html=pages.problem_page(call.problem))


def give_starter(call: Call) -> Response:
    chosen = call.one_of("language", [*pages.STARTER_LANGUAGES])
    return _json(text=starter(call.problem, chosen).text)


def give_example(_call: Call) -> Response:
    text = files(PACKAGE).joinpath("assets/example.txt").read_text("utf-8")
    return _json(text=text, language="python", problem=problems.EXAMPLE)


def read_source(call: Call) -> Response:
    for upload in call.uploads("file"):
        source = source_in(upload)
        text = source.text.lstrip("\n") if upload.suffix == ".md" else source.text
        return _json(text=text.rstrip("\n") + "\n", language=source.language, name=upload.name)
    raise HTTPException(400)


def check_draft(call: Call) -> Response:
    inputs = [one for one in call.form.getlist("input") if isinstance(one, str)]
    chosen = call.one_of("language", ["", *REGISTRY])
    draft = Draft(call.word("text"), call.word("name"), chosen, call.chosen_problem, inputs)
    if before := call.jobs.get(call.word("before")):
        before.stop()
    job = StudentJob(draft, before)
    return _json(job=call.jobs.start(job, job.request_in))


def check_class(call: Call) -> Response:
    homework = Homework(
        call.uploads("file"),
        next(iter(call.uploads("roster")), None),
        call.chosen_problem,
        takes_all="all" in call.form,
        hides_spoilers="no-spoilers" in call.form,
        wants_fixes="fixes" in call.form,
        # Where programs can be confined, nothing that reaches the server can turn that off.
        is_unconfined="unconfined" in call.form and call.jobs.cannot_confine,
    )
    if before := call.jobs.get(call.word("before")):
        before.stop()
    return _json(job=call.jobs.start(Job(), homework.request_in))


def show_job(call: Call) -> Response:
    """The view is left out if the page has seen it."""
    job = call.job
    findings, view = job.findings, None
    if call.word("seen") != str(findings.version):
        if isinstance(job, StudentJob):
            view = student_view.view_of(job, findings)
        else:
            view = instructor_view.view_of(findings)
    return _json(
        version=findings.version,
        isRunning=findings.is_running,
        progress=job.progress._asdict(),
        view=view and view._asdict(),
    )


def stop_job(call: Call) -> Response:
    call.job.stop()
    return _json()


def show_program(call: Call) -> Response:
    results = call.job.findings.report.results
    number = call.one_of("number", [*map(str, range(len(results)))])
    return _json(html=instructor_view.one_program(results[int(number)]))


def download(call: Call) -> Response:
    name, report = call.one_of("name", [*DOWNLOADS]), in_the_pages_words(call.job.findings.report)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(DOWNLOADS[name](report), headers=headers, media_type="application/octet-stream")


_ROUTES: list[tuple[str, str, Callable[[Call], Response]]] = [
    ("GET", "/", front_page),
    ("POST", "/language", change_language),
    ("GET", "/problems/{problem}", show_problem),
    ("GET", "/problems/{problem}/starters/{language}", give_starter),
    ("GET", "/example", give_example),
    ("POST", "/source", read_source),
    ("POST", "/checks", check_draft),
    ("POST", "/classes", check_class),
    ("GET", "/jobs/{job}", show_job),
    ("POST", "/jobs/{job}/stop", stop_job),
    ("GET", "/jobs/{job}/programs/{number}", show_program),
    ("GET", "/jobs/{job}/downloads/{name}", download),
]


def application(jobs: Jobs) -> Starlette:
    def endpoint(answer: Callable[[Call], Response]) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            most_bytes = _MOST_FIELD_MEGABYTES << 20
            async with request.form(max_files=MOST_FILES + 1, max_part_size=most_bytes) as form:
                return await run_in_threadpool(answer, Call(jobs, request, form))

        return respond

    def explain(_request: Request, error: Exception) -> Response:
        return PlainTextResponse(sentence_for(error), 400 if isinstance(error, InputError) else 500)

    routes = [Route(path, endpoint(answer), methods=[method]) for method, path, answer in _ROUTES]
    return Starlette(routes=routes, exception_handlers={InputError: explain, Exception: explain})
