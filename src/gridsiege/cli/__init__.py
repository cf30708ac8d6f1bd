"""The `gridsiege` command. This package is the only place that prints."""

import gc
import sys
from argparse import Namespace
from importlib import import_module

from gridsiege.base import language
from gridsiege.base.errors import InputError, ProblemError, describe_fault, locate, reason_for
from gridsiege.base.language import _
from gridsiege.cli import console, naming, options, status


def main() -> int:
    # Imports make many objects and no garbage. Collecting them, at the start and at exit, would
    # take a tenth of a typical `solve`.
    gc.set_threshold(100_000)
    code = _run(sys.argv[1:])
    gc.freeze()
    return code


def _run(words: list[str]) -> int:
    try:
        console.prepare()
        language.use(options.language_in(words))
        if sys.stdout is None:
            raise InputError(_("standard output is closed"))
        return _run_command(options.parse(words))
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = locate(reason_for(error), None, error.filename and str(error.filename))
    except KeyboardInterrupt:
        console.warn(_("Interrupted."))
        return status.INTERRUPTED
    except Exception as error:  # Python's own status for this, 1, would mean a wrong program
        text = _("error: gridsiege itself failed, which says nothing about your file: {fault}")
        console.warn(text.format(fault=describe_fault(error)))
        return status.OUR_FAULT
    console.warn(_("error: {cause}").format(cause=cause))
    return status.BAD_INPUT


def _run_command(arguments: Namespace) -> int:
    # Only `check` may have a source in the place of PROBLEM, and it tells them apart by itself.
    if arguments.command_name != "check" and "problem" in arguments:
        naming.say_what_is_meant(arguments.problem)
    try:
        code: int = import_module(f"gridsiege.cli.{arguments.command_name}").run(arguments)
    except ProblemError as error:
        error.file = error.file or arguments.problem
        raise
    return code
