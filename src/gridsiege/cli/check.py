"""`gridsiege check`"""

import glob
import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.base.text import one_line
from gridsiege.cli import console, naming, saving
from gridsiege.cli.checking import check_and_show
from gridsiege.cli.own_inputs import own_inputs
from gridsiege.course.files import Entry
from gridsiege.course.hints import Hints
from gridsiege.course.roster import read_roster
from gridsiege.course.sorting import Selection
from gridsiege.programs.loading import load
from gridsiege.repair.model.server import Server
from gridsiege.service.request import Request
from gridsiege.spec.problem import Problem


def run(arguments: Namespace) -> int:
    _tell_problem_from_source(arguments)
    word, command = arguments.problem, arguments.command
    problem = problems.find(word) if word else None
    if word:
        naming.say_what_is_meant(word)
    added = _added(arguments.added, problem)
    if len(added) == 1 and not (problem or arguments.sources):
        problem, added = added[0], ()
    model = _model(arguments)
    if arguments.patch and (arguments.no_spoilers or (arguments.fix_budget == 0 and not model)):
        raise InputError(_("--patch needs the search for a fix, which the other options turn off"))
    for flag in "submission", "model", "question":
        if getattr(arguments, flag) and command is not None:
            cause = _("--{flag} needs a source that gridsiege builds, not --command")
            raise InputError(cause.format(flag=flag))
    if arguments.roster and not arguments.sources:
        raise InputError(_("--roster needs the files that were handed in"))
    saving.check_targets(arguments)
    request = Request(
        arguments.sources,
        Selection(problem, bool(word and word.isdecimal()), arguments.all, command, added),
        read_roster(arguments.roster) if arguments.roster else (),
        is_unconfined=arguments.unconfined,
        seed=arguments.seed,
        extra_seconds=arguments.budget or 0,
        time_limit=arguments.time_limit,
        own_inputs=cache(partial(own_inputs, words=arguments.case)),
        spoilers=not arguments.no_spoilers,
        fix_seconds=arguments.fix_budget,
        model=model,
        wants_details=bool(arguments.out or arguments.html or model),
        wants_copy=bool(arguments.submission),
    )
    if model:
        say = console.warn if arguments.json else console.put
        say(one_line(model.announcement))
    if arguments.watch:
        from gridsiege.cli.watch import watch

        return watch(request, arguments)
    _report, code = check_and_show(request, arguments)
    return code


def _added(paths: Sequence[str], named: Problem | None) -> tuple[Problem, ...]:
    """The problems that --problem names, each once."""
    given, seen = [named] if named else [], set[Path]()
    if named and named.file:
        seen.add(Path(named.file).resolve())
    for path in paths:
        if not os.path.exists(path):
            raise InputError(_("there is no such file or folder"), file=path)
        if Path(path).resolve() in seen:
            continue
        seen.add(Path(path).resolve())
        if not (os.path.isdir(path) or problems.is_own(path)):
            raise InputError(_("expected a NAME.problem.py or a problem folder"), file=path)
        problem = problems.load_own(path)
        for other in given:
            if same := problems.names_in_common(problem, other):
                cause = _("another problem of this check is called {name} too; rename one")
                raise InputError(cause.format(name=min(same)), file=path)
        given.append(problem)
    return tuple(one for one in given if one is not named)


def _model(arguments: Namespace) -> Server | None:
    if arguments.model is None:
        if arguments.model_wait:
            raise InputError(_("--model-wait needs --model"))
        return None
    if arguments.no_spoilers:
        raise InputError(_("--model asks for a fix, which --no-spoilers hides; nothing was sent"))
    return Server.from_environment(arguments.model, arguments.model_wait)


def _tell_problem_from_source(arguments: Namespace) -> None:
    """A folder may be called `castle`. Before other files, that word is still the problem."""
    word, is_alone = arguments.problem, not arguments.sources and arguments.command is None
    if word and problems.is_own(word):
        if _is_from_a_wildcard(word, arguments.sources):
            arguments.problem, arguments.sources = None, [word, *arguments.sources]
        return
    if not word:
        return
    is_path = os.path.lexists(word) or not problems.could_be_name(word) or glob.glob(word)
    if not is_path or (not is_alone and _is_name_too(word, arguments.sources)):
        return
    arguments.problem, arguments.sources = None, [word, *arguments.sources]
    if not is_alone and len(meant := problems.meant_by(word)) == 1:
        text = _("“{word}” was taken for the folder. For the problem, write {name}.")
        console.warn(text.format(word=word, name=meant[0].name))


def _is_name_too(word: str, sources: Sequence[str]) -> bool:
    """A part of a name gives way to a folder, unless the sources are in that folder anyway."""
    if problems.name_of(word):
        return True
    folder = Path(word).resolve()
    are_inside = all(Path(source).resolve().is_relative_to(folder) for source in sources)
    return are_inside and len(problems.meant_by(word)) == 1


def _is_from_a_wildcard(first: str, others: list[str]) -> bool:
    """A shell turns `*.py` into names, and a problem file may come first without being meant. That
    is so if they are all of a folder's Python files, and some are for a problem that we have."""
    if os.path.isdir(first):
        return False
    if "*" in first and not os.path.exists(first):
        return True
    paths = [Path(word) for word in (first, *others)]
    given = sorted(path for path in paths if path.suffix == ".py")
    if given != sorted(paths[0].parent.glob("[!.]*.py")):
        return False
    hints = Hints(problems.everything())
    for path in paths[1:]:
        with suppress(InputError, OSError):
            if hints.of(Entry(path, str(path), (path.name,)), load(path)):
                return True
    return False
