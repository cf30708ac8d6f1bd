"""What the programs of a user's own problem share, be they a file's reference or a folder's."""

import atexit
import re
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import replace

from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.programs.runner import Run
from gridsiege.programs.self_test import confine
from gridsiege.programs.supervisor import Supervisor


def lasting_supervisor(languages: Collection[str]) -> Supervisor:
    """It confines programs of these languages, and ends them when the command ends."""
    lifetime = ExitStack()
    atexit.register(lifetime.close)
    supervisor = lifetime.enter_context(Supervisor())
    confine(supervisor, languages)
    return supervisor


def fault_in(run: Run, seconds: float) -> str | None:
    """How a run went wrong, as the end of a sentence."""
    if run.breach == "time":
        return _("has not ended after {seconds:g} s").format(seconds=seconds)
    if run.breach:
        return _("uses too much memory, or prints too much")
    if run.status:
        # What it printed before it crashed is an answer or an input, and no cause.
        return _("crashes ({error})").format(error=last_words(replace(run, output="")))
    return None


def last_words(run: Run) -> str:
    """The line that best says why a program has ended as it has."""
    lines = (run.errors.strip() or run.output.strip()).splitlines()
    named = [line for line in lines if re.match(r"\S*(?:Error|Exception)\b", line)]
    status = _("exit status {status}").format(status=run.status)
    return shorten((named or lines or [status])[0].strip(), 200)
