"""The command line: every command's arguments and help."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

from gridsiege import __version__
from gridsiege.base import language
from gridsiege.base.language import N_, _
from gridsiege.cli import console, status
from gridsiege.problems import EXAMPLE, OPTIONS
from gridsiege.spec.search import DEFAULT_TABLE_BYTES, METHODS

# argparse's own words, in the forms that the supported Pythons use. They are listed so that our
# catalogue translates them.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.warn(_("error: {cause}").format(cause=message.removeprefix("argument ")))
        console.warn(_("See “{command} --help”.").format(command=self.prog))
        raise SystemExit(status.BAD_INPUT)


def _one_of(choices: Sequence[str]) -> Callable[[str], str]:
    def parse(word: str) -> str:
        if word.lower() not in choices:
            cause = _("“{word}” is not one of {choices}").format(
                word=word, choices=", ".join(choices)
            )
            raise argparse.ArgumentTypeError(cause)
        return word.lower()

    return parse


def _whole(least: int, most: int = 10**18) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if not (word.isdecimal() and len(word) < 20 and least <= int(word) <= most):
            cause = _("expected a whole number from {least} to {most:,}, and found “{word}”")
            raise argparse.ArgumentTypeError(cause.format(least=least, most=most, word=word))
        return int(word)

    return parse


def _seconds(word: str, may_be_zero: bool = False) -> float:
    with suppress(ValueError):
        if 0 < float(word) < 1e9 or (may_be_zero and float(word) == 0):
            return float(word)
    raise argparse.ArgumentTypeError(
        _("expected seconds above 0, and found “{word}”").format(word=word)
    )


def _moves(word: str) -> tuple[int, ...]:
    columns = word.strip("[]() ").replace(",", " ").split()
    if not columns or not all(column.isdecimal() and len(column) < 9 for column in columns):
        cause = _("expected columns counted from 0, such as 2,2,6, and found “{word}”")
        raise argparse.ArgumentTypeError(cause.format(word=word))
    return tuple(map(int, columns))


def _problem(parser: _Parser) -> None:
    text = _("its short name, number or title, or a NAME.problem.py")
    parser.add_argument("problem", metavar=_("PROBLEM"), help=text)


def _input(parser: _Parser) -> None:
    _problem(parser)
    text = _("the input; without it, standard input")
    parser.add_argument("file", metavar=_("FILE"), nargs="?", default="-", help=text)


def _json(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _seed(parser: _Parser) -> None:
    text = _("which inputs to make (default: 1)")
    parser.add_argument("--seed", type=_whole(0), default=1, metavar="N", help=text)


def _own_options(parser: _Parser) -> None:
    for name, (_problem_name, placeholder, text) in OPTIONS.items():
        parser.add_argument(f"--{name}", type=_whole(1), metavar=placeholder, help=_(text))


def _solve(parser: _Parser) -> None:
    _input(parser)
    _json(parser)
    add = parser.add_argument
    add("--moves", action="store_true", help=_("also print moves that reach each answer"))
    add(
        "--method",
        type=_one_of(METHODS),
        metavar="|".join(METHODS),
        help=_("how to search (default: fast)"),
    )
    add("--stats", action="store_true", help=_("print the engine, the states visited and the time"))
    _own_options(parser)
    add(
        "--time-limit",
        type=_seconds,
        metavar="S",
        help=_("after S seconds, give the best found so far"),
    )
    add("--jobs", type=_whole(1, 1024), metavar="N", help=_("the most cores to use (default: all)"))
    add(
        "--memory",
        type=_whole(1, 1 << 24),
        metavar="MIB",
        default=DEFAULT_TABLE_BYTES >> 20,
        help=_("the search table's cap in MiB (default: 1024)"),
    )


def _check(parser: _Parser) -> None:
    add, file, folder = parser.add_argument, _("FILE"), _("DIR")
    add(
        "problem",
        metavar=_("PROBLEM"),
        nargs="?",
        help=_("leave it out, and it is told from each file"),
    )
    add(
        "sources",
        metavar=_("SOURCE|FOLDER|ZIP"),
        nargs="*",
        help=_("Java, C++, C or Python files, or folders and zips to search"),
    )
    add("--watch", action="store_true", help=_("check again on every save"))
    add("--submission", metavar=folder, help=_("write the copy that the judge will take"))
    add("--patch", metavar=file, help=_("save the fix as a diff"))
    add("--no-spoilers", action="store_true", help=_("keep back the cause, the line and the fix"))
    add(
        "--case",
        metavar=f"{file}|{folder}",
        action="append",
        default=[],
        help=_("try this input first, or a folder's .in files; may be repeated"),
    )
    add("--all", action="store_true", help=_("also run files that have no hint of a problem"))
    add("--roster", metavar=file, help=_("the class list, as .xlsx or CSV: names, and IDs if any"))
    add("--unconfined", action="store_true", help=_("run the programs with your own rights"))
    add("--out", metavar=folder, help=_("save the failing inputs, and a page for each person"))
    add(
        "--force",
        action="store_true",
        help=_("replace what an earlier --out wrote, and keep no copy"),
    )
    add("--csv", metavar=file, help=_("save the table for a spreadsheet"))
    add("--html", metavar=file, help=_("save the report, with replays, as one page"))
    _json(parser)
    _seed(parser)
    add(
        "--budget",
        type=_seconds,
        metavar="S",
        help=_("seconds to hunt for each program (default: 10; with many, 2)"),
    )
    add(
        "--fix-budget",
        type=partial(_seconds, may_be_zero=True),
        metavar="S",
        help=_("seconds to search for each fix (default: 30; with many, 0)"),
    )
    add(
        "--time-limit",
        type=_seconds,
        metavar="S",
        help=_("seconds for one run (default: the judge's)"),
    )
    add("--command", metavar="CMD", help=_("run this command instead; {} stands for the file"))


def _replay(parser: _Parser) -> None:
    _problem(parser)
    add = parser.add_argument
    add(
        "file",
        metavar=_("FILE"),
        nargs="?",
        help=_("the input; without it, standard input or the mistake's own board"),
    )
    add("--case", type=_whole(1), metavar="I", help=_("which case of the file, counted from 1"))
    add("--moves", type=_moves, metavar="2,2,6", help=_("play these columns, not the best ones"))
    add("--mistake", metavar="ID", help=_("play this mistake beside the right rules"))
    _own_options(parser)
    form = parser.add_mutually_exclusive_group().add_argument
    form("--plain", action="store_true", help=_("print only the board after each turn"))
    form("--html", metavar=_("FILE"), help=_("save the replay as one page"))


def _generate(parser: _Parser) -> None:
    _problem(parser)
    add = parser.add_argument
    add("--out", metavar=_("DIR"), required=True, help=_("the folder to write the tests to"))
    _seed(parser)
    add("--force", action="store_true", help=_("overwrite files of the same names"))


def _mistakes(parser: _Parser) -> None:
    _problem(parser)
    parser.add_argument("id", metavar="ID", nargs="?", help=_("one mistake, in full"))


def _new(parser: _Parser) -> None:
    parser.add_argument("name", metavar=_("NAME"), help=_("what to call the problem"))


_COMMANDS: dict[str, tuple[str, Callable[[_Parser], None] | None]] = {
    "check": (N_("find a tiny input on which a program is wrong, and the faulty line"), _check),
    "solve": (N_("print the exact answers to an input"), _solve),
    "replay": (N_("show step by step why an input has its answer"), _replay),
    "problems": (N_("list the problems"), _json),
    "rules": (N_("print the rules, the format and the limits"), _problem),
    "mistakes": (N_("list the known mistakes"), _mistakes),
    "validate": (N_("say whether the judge could give an input"), _input),
    "generate": (N_("write a set of tests"), _generate),
    "new": (N_("start a problem of your own"), _new),
    "doctor": (N_("show the engine and the compilers that were found"), None),
}


def language_in(words: Sequence[str]) -> str:
    """Found before parsing, since the help and the errors need it."""
    chosen = language.system_language()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word.partition("=")[0] == "--lang":
            chosen = (word.partition("=")[2] or following).lower()
    return chosen if chosen in language.LANGUAGES else language.system_language()


def parse(words: list[str]) -> argparse.Namespace:
    vars(argparse)["_"] = _  # it would consult only the environment, and has no Korean
    is_value = [False, *(word == "--lang" for word in words)]
    index = next((i for i, word in enumerate(words) if word[:1] != "-" and not is_value[i]), None)
    if index is None or words[index] not in _COMMANDS:
        _overview(words)
    name = words[index]
    summary, add_arguments = _COMMANDS[name]
    parser = _new_parser(f"gridsiege {name}", _(summary))
    if add_arguments:
        add_arguments(parser)
    parser.set_defaults(command_name=name)
    # Left to itself, intermixed parsing cuts the seven letters of "usage: " off a shorter word.
    parser.usage = parser.format_usage().removeprefix(_("usage: ")).rstrip()
    return parser.parse_intermixed_args(words[:index] + words[index + 1 :])


def _new_parser(name: str, description: str, epilog: str | None = None) -> _Parser:
    parser = _Parser(
        name,
        description=description,
        epilog=epilog,
        allow_abbrev=False,
        formatter_class=partial(
            argparse.RawDescriptionHelpFormatter, width=console.columns() or 79
        ),
    )
    parser.add_argument(
        "--lang",
        type=_one_of(language.LANGUAGES),
        metavar="ko|en",
        help=_("the language (default: the system's)"),
    )
    return parser


def _overview(words: list[str]) -> NoReturn:
    commands = "".join(f"\n  {name:<10}{_(summary)}" for name, (summary, _add) in _COMMANDS.items())
    description = _("Solve coding-test problems exactly, and find why a solution is wrong.")
    example = _("Example:") + f" gridsiege check {EXAMPLE} Main.java"
    parser = _new_parser("gridsiege", f"{description}\n{commands}", example)
    parser.add_argument(
        "--version",
        action="version",
        version=f"gridsiege {__version__}",
        help=_("show the version"),
    )
    parser.add_argument(
        "name",
        metavar=_("COMMAND"),
        nargs="?",
        type=_one_of(tuple(_COMMANDS)),
        help=_("one of those above"),
    )
    parser.parse_known_args(words)
    parser.print_help()
    raise SystemExit(status.BAD_INPUT)
