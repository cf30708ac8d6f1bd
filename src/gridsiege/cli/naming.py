"""Tell the words that name a problem from the files that follow them."""

import os
from collections.abc import Sequence
from itertools import takewhile

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.cli import console


def length_of_name(words: Sequence[str]) -> int:
    """How many of these words, from the first, are one name that was typed with no quotes."""
    plain = list(takewhile(lambda word: word[:1] != "-" and problems.could_be_name(word), words))
    if len(plain) < 2 or problems.is_own(plain[0]):
        return 1
    absent = 1 + len(list(takewhile(lambda word: not os.path.lexists(word), plain[1:])))
    if absent < len(plain):
        _refuse_if_both(plain[:absent], plain[absent])
    if absent == 1:
        return 1
    counts = range(absent, 0, -1)
    length = next((n for n in counts if problems.meant_by(" ".join(plain[:n]))), 0)
    if not length:
        return 1 if os.path.lexists(plain[0]) else absent
    # A word that is no file and no mistake's ID is the rest of a name that we do not know.
    following = plain[length] if length < absent else "-"
    is_whole = problems.name_of(" ".join(plain[:length])) is not None
    return absent if following.isdecimal() or not (following.isascii() or is_whole) else length


def _refuse_if_both(before: Sequence[str], path: str) -> None:
    """As in `연구소 3`, beside a folder called 3."""
    start, whole = " ".join(before), " ".join([*before, path])
    first = problems.name_of(start)
    if os.path.lexists(start) and not first:
        return  # paths alone
    # Only a number turns a whole title into another's. Not loading all titles keeps `solve` quick.
    by_title = not first or (path.isdecimal() and not problems.name_of(start, by_title=False))
    if name := problems.name_of(whole, by_title):
        cause = _(
            "“{path}” is a file or folder here, and also ends the name “{whole}”; write {name}"
            " for that problem, or {marked} for the file or folder"
        )
        marked = os.path.join(os.curdir, path)
        raise InputError(cause.format(path=path, whole=whole, name=name, marked=marked))


def say_what_is_meant(word: str) -> None:
    """A part of a name may be the whole name of a problem that we lack, so our choice is shown."""
    if problems.is_own(word) or problems.name_of(word):
        return
    if len(meant := problems.meant_by(word)) == 1:
        text = _("“{word}” was taken for {problem}.")
        console.warn(text.format(word=word, problem=problems.label(meant[0])))
