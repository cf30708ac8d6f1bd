"""`gridsiege check --watch`"""

import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import watchfiles

from gridsiege.base.errors import InputError, ProblemError
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.cli import console, status
from gridsiege.cli.checking import Pass
from gridsiege.course.marking import Plan
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import on_one_line
from gridsiege.spec.problem import Problem

_REMEMBERED = 10


def watch(plan: Plan, arguments: Namespace) -> int:
    """Until Ctrl-C."""
    path = Path(plan.words[0]) if len(plan.words) == 1 else None
    if not path or not path.is_file() or path.suffix.lower() == ".zip":
        raise InputError(_("--watch takes one source file that exists"))
    failed: dict[Cases, str] = {}
    given = plan.own_inputs

    def inputs(problem: Problem) -> dict[str, Cases]:
        earlier = list(failed.items())[-_REMEMBERED:]
        return {**{name: cases for cases, name in earlier}, **given(problem)}

    plan = replace(plan, own_inputs=inputs)
    with _saves_of(path) as saved:
        while True:
            saved.clear()
            _run(one := Pass(plan, arguments, saved.is_set))
            if one.was_interrupted:
                return status.INTERRUPTED
            for result in one.marking.findings.results:
                plan = replace(plan, wish=plan.wish._replace(problem=result.problem))
                if failure := result.failure:
                    name = _("Earlier failing input {number} ({input})").format(
                        number=len(failed) + 1, input=shorten(on_one_line(failure.question.text))
                    )
                    failed.setdefault(failure.cases, name)
            console.warn("")
            if not saved.is_set():
                console.warn(
                    _("Watching {name}. Save it to check again; Ctrl-C quits.").format(name=path)
                )
            while not saved.wait(0.1):  # in short waits, as Windows takes no Ctrl-C during one
                pass
            console.warn(f"=== {time.strftime('%H:%M:%S')} " + _("Saved again: checking."))


def _run(one: Pass) -> None:
    try:
        one.run()
    except ProblemError:
        raise
    except InputError as error:
        console.warn(_("error: {cause}").format(cause=error))


@contextmanager
def _saves_of(path: Path) -> Iterator[threading.Event]:
    """Its folder is watched, since many editors save by replacing the file."""
    saved, closing, target = threading.Event(), threading.Event(), path.resolve()

    def listen(content: bytes) -> None:
        for _changes in watchfiles.watch(
            target.parent,
            watch_filter=lambda _change, name: Path(name).name == target.name,
            stop_event=closing,
            recursive=False,
            rust_timeout=1000,
            yield_on_timeout=True,  # for a save before the watch began, or on a shared drive
        ):
            with suppress(OSError):
                if content != (content := target.read_bytes()):
                    saved.set()

    listener = threading.Thread(target=listen, args=(target.read_bytes(),), daemon=True)
    listener.start()
    try:
        yield saved
    finally:
        closing.set()
        listener.join()
