"""The command line: every command's arguments and help."""

import argparse
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from gridsiege import __version__
from gridsiege.base import language
from gridsiege.base.language import N_, _
from gridsiege.cli import console, naming, status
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
    """A parser that takes --lang, and gives its errors in our own form."""

    def __init__(self, name: str, description: str, epilog: str | None = None) -> None:
        formatter = partial(argparse.RawDescriptionHelpFormatter, width=console.columns() or 79)
        super().__init__(
            name, None, description, epilog, formatter_class=formatter, allow_abbrev=False
        )
        self.valued: set[str] = set()
        """The arguments that take a value."""
        text = _("the language (default: the system's)")
        self.value("--lang", "ko|en", text, type=_one_of(language.LANGUAGES))

    def value(self, name: str, placeholder: str, text: str, **details: Any) -> None:
        self.valued.add(name)
        self.add_argument(name, metavar=placeholder, help=text, **details)

    def switch(self, name: str, text: str) -> None:
        self.add_argument(name, action="store_true", help=text)

    def error(self, message: str) -> NoReturn:
        console.warn(_("error: {cause}").format(cause=message.removeprefix("argument ")))
        console.warn(_("See “{command} --help”.").format(command=self.prog))
        raise SystemExit(status.BAD_INPUT)


def _one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(word: str) -> str:
        if word.lower() not in choices:
            cause = _("“{word}” is not one of {choices}")
            raise argparse.ArgumentTypeError(cause.format(word=word, choices=", ".join(choices)))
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
    cause = _("expected seconds above 0, and found “{word}”")
    raise argparse.ArgumentTypeError(cause.format(word=word))


def _moves(word: str) -> tuple[int, ...]:
    columns = word.strip("[]() ").replace(",", " ").split()
    if not columns or not all(column.isdecimal() and len(column) < 9 for column in columns):
        cause = _("expected columns counted from 0, such as 2,2,6, and found “{word}”")
        raise argparse.ArgumentTypeError(cause.format(word=word))
    return tuple(map(int, columns))


def _problem(parser: _Parser) -> None:
    text = _("its short name, number or title, a NAME.problem.py or a problem folder")
    parser.value("problem", _("PROBLEM"), text)


def _input(parser: _Parser) -> None:
    _problem(parser)
    text = _("the input; without it, standard input")
    parser.value("file", _("FILE"), text, nargs="?", default="-")


def _json(parser: _Parser) -> None:
    parser.switch("--json", _("print JSON"))


def _seed(parser: _Parser) -> None:
    parser.value("--seed", "N", _("which inputs to make (default: 1)"), type=_whole(0), default=1)


def _own_options(parser: _Parser) -> None:
    for name, (_problem_name, placeholder, text) in OPTIONS.items():
        parser.value(f"--{name}", placeholder, _(text), type=_whole(1))


def _solve(parser: _Parser) -> None:
    value, switch = parser.value, parser.switch
    _input(parser)
    _json(parser)
    switch("--moves", _("also print moves that reach each answer"))
    value("--method", "|".join(METHODS), _("how to search (default: fast)"), type=_one_of(METHODS))
    switch("--stats", _("print the engine, the states visited and the time"))
    _own_options(parser)
    value("--time-limit", "S", _("after S seconds, give the best found so far"), type=_seconds)
    value("--jobs", "N", _("the most cores to use (default: all)"), type=_whole(1, 1024))
    text = _("the search table's cap in MiB (default: 1024)")
    value("--memory", "MIB", text, type=_whole(1, 1 << 24), default=DEFAULT_TABLE_BYTES >> 20)


def _check(parser: _Parser) -> None:
    value, switch, file, folder = parser.value, parser.switch, _("FILE"), _("DIR")
    value("problem", _("PROBLEM"), _("leave it out, and it is told from each file"), nargs="?")
    text = _("Java, C++, C or Python files, or folders and zips to search")
    value("sources", _("SOURCE|FOLDER|ZIP"), text, nargs="*")
    text = _("also grade this problem file or problem folder; may be repeated")
    value("--problem", _("PATH"), text, action="append", default=[], dest="added")
    switch("--watch", _("check again on every save"))
    value("--submission", folder, _("write the copy that the judge will take"))
    value("--patch", file, _("save the fix as a diff"))
    value("--model", _("NAME"), _("if no fix is found, send the source to this language model"))
    text = _("seconds to wait for each of its replies (default: 300)")
    value("--model-wait", "S", text, type=_seconds)
    value("--question", file, _("save a question to paste into a chatbot"))
    switch("--no-spoilers", _("keep back the cause, the line and the fix"))
    text = _("try this input first, or a folder's .in files; may be repeated")
    value("--case", f"{file}|{folder}", text, action="append", default=[])
    switch("--all", _("also run files that have no hint of a problem"))
    value("--roster", file, _("the class list, as .xlsx or CSV: names, and IDs if any"))
    switch("--unconfined", _("run the programs with your own rights"))
    value("--out", folder, _("save the failing inputs, and a page for each person"))
    switch("--force", _("replace what an earlier --out wrote, and keep no copy"))
    value("--csv", file, _("save the table for a spreadsheet"))
    value("--html", file, _("save the report, with replays, as one page"))
    _json(parser)
    _seed(parser)
    text = _("seconds for each program to hunt beyond the list of inputs")
    value("--budget", "S", text, type=_seconds)
    text = _("seconds to search for each fix (default: 30; with many, 0)")
    value("--fix-budget", "S", text, type=partial(_seconds, may_be_zero=True))
    value("--time-limit", "S", _("seconds for one run (default: the judge's)"), type=_seconds)
    value("--command", "CMD", _("run this command instead; {} stands for the file"))


def _replay(parser: _Parser) -> None:
    _problem(parser)
    text = _("the input; without it, standard input or the mistake's own example")
    parser.value("file", _("FILE"), text, nargs="?")
    parser.value("--case", "I", _("which case of the file, counted from 1"), type=_whole(1))
    parser.value("--moves", "2,2,6", _("play these columns, not the best ones"), type=_moves)
    parser.value("--mistake", "ID", _("show what this mistake does"))
    _own_options(parser)
    form = parser.add_mutually_exclusive_group().add_argument
    form("--plain", action="store_true", help=_("print only the board after each turn"))
    form("--html", metavar=_("FILE"), help=_("save the replay as one page"))
    parser.valued.add("--html")


def _generate(parser: _Parser) -> None:
    _problem(parser)
    parser.value("--out", _("DIR"), _("the folder to write the tests to"), required=True)
    _seed(parser)
    parser.switch("--force", _("overwrite files of the same names"))


def _mistakes(parser: _Parser) -> None:
    _problem(parser)
    parser.value("id", "ID", _("one mistake, in full"), nargs="?")


def _new(parser: _Parser) -> None:
    parser.value("name", _("NAME"), _("what to call the problem"))


def _start(parser: _Parser) -> None:
    _problem(parser)
    parser.value("file", _("FILE"), _("the file to write: .java, .cpp or .py"))


def _serve(parser: _Parser) -> None:
    text = _("the port to listen on (default: 5656, or a free one)")
    parser.value("--port", "N", text, type=_whole(0, 65535))
    parser.switch("--no-browser", _("only print the address"))


_COMMANDS: dict[str, tuple[str, Callable[[_Parser], None] | None]] = {
    "serve": (N_("open gridsiege in your browser"), _serve),
    "start": (N_("write a program that reads the input, for you to finish"), _start),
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
    """The language to speak. It is found before parsing, as the help and the errors need it."""
    chosen = language.system_language()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word.partition("=")[0] == "--lang":
            chosen = (word.partition("=")[2] or following).lower()
    return chosen if chosen in language.LANGUAGES else language.system_language()


def parse(words: list[str]) -> argparse.Namespace:
    """Only the named command's parser is built, which keeps the start quick."""
    vars(argparse)["_"] = _  # argparse has no Korean of its own, and knows nothing of --lang
    is_value = [False, *(word == "--lang" for word in words)]
    index = next((i for i, word in enumerate(words) if word[:1] != "-" and not is_value[i]), None)
    if index is None or words[index] not in _COMMANDS:
        _overview(words)
    name = words[index]
    summary, add_arguments = _COMMANDS[name]
    parser = _Parser(f"gridsiege {name}", _(summary))
    if add_arguments:
        add_arguments(parser)
    parser.set_defaults(command_name=name)
    # Intermixed parsing would cut seven letters off the usage, but the Korean prefix is shorter.
    parser.usage = parser.format_usage().removeprefix(_("usage: ")).rstrip()
    rest = words[:index] + words[index + 1 :]
    return parser.parse_intermixed_args(_with_name_joined(rest, parser.valued))


def _with_name_joined(words: list[str], valued: Collection[str]) -> list[str]:
    """PROBLEM comes first, and people type a title of several words with no quotes."""
    for start, word in enumerate(words if "problem" in valued else ()):
        is_value = start and words[start - 1].startswith("--") and words[start - 1] in valued
        if not (is_value or word.startswith("-")):
            end = start + naming.length_of_name(words[start:])
            return [*words[:start], " ".join(words[start:end]), *words[end:]]
    return words


def _overview(words: list[str]) -> NoReturn:
    """With no known command, give the version, the list of commands, or an error."""
    commands = "".join(f"\n  {name:<10}{_(summary)}" for name, (summary, _add) in _COMMANDS.items())
    description = _("Solve coding-test problems exactly, and find why a solution is wrong.")
    example = _("Example:") + f" gridsiege check {EXAMPLE} Main.java"
    parser = _Parser("gridsiege", f"{description}\n{commands}", example)
    version = f"gridsiege {__version__}"
    parser.add_argument("--version", action="version", version=version, help=_("show the version"))
    parser.value("name", _("COMMAND"), _("one of those above"), nargs="?", type=_one_of(_COMMANDS))
    parser.parse_known_args(words)
    parser.print_help()
    raise SystemExit(status.BAD_INPUT)
