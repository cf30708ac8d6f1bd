"""Many edits may make a program right. Which of them would its author have made?"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gridsiege.programs.habits.common import readable
from gridsiege.programs.source import Source
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import JUMPS, Part
from gridsiege.repair.change import Change, edits_of
from gridsiege.repair.contrivance import Habits

_ODDNESS_COST, _NEW_PHRASE_COST, _MOST_NEW_PHRASES = 1.5, 0.15, 6
"""In the units of `Change.cost`. A phrase is three tokens in a row; people repeat their own."""
_TOKEN = re.compile(r"\w+|[-+*/<>=!&|]+|\S")


class Naturalness:
    """Weighs edits against the way in which one program is written."""

    def __init__(self, code: Code) -> None:
        self._source, self._check_time = code.source, code.check_time
        self._oddness, self._phrases = _oddness(code), _phrases(code.source)
        self._habits = Habits(code)

    def is_contrived(self, changes: Sequence[Change]) -> bool:
        """Whether nobody would write them, however right the answers become."""
        return self._habits.is_contrived(self.edited(changes))

    def dislike(self, changes: Sequence[Change]) -> float:
        """Their cost, and more if the result looks odd or unlike the rest of the program."""
        code = self.edited(changes)
        strangeness = _lone(_phrases(code.source)) - _lone(self._phrases)
        oddness = _oddness(code) - self._oddness
        cost = sum(one.cost for one in changes) + _ODDNESS_COST * oddness
        return cost + _NEW_PHRASE_COST * min(strangeness, _MOST_NEW_PHRASES)

    def edited(self, changes: Sequence[Change]) -> Code:
        source = self._source.rewritten(edits_of(changes))
        return Code(source, readable(source).tree, self._check_time)


def _phrases(source: Source) -> Counter[tuple[str, ...]]:
    tokens = _TOKEN.findall(source.text)
    return Counter(zip(tokens, tokens[1:], tokens[2:], strict=False))


def _lone(phrases: Counter[tuple[str, ...]]) -> int:
    return sum(count == 1 for count in phrases.values())


def _oddness(code: Code) -> float:
    """What people seldom write, such as `1 + 1`, an empty block or an unread variable."""
    unread = [
        one
        for one in code.variables
        if all(use is one.declared or (use.is_in("assign", "left")) for use in one.uses)
    ]
    return len(unread) + sum(weight for part in code.root.walk() for weight in _oddities(part))


def _oddities(part: Part) -> Iterator[float]:
    texts, body = [one.text for one in part.children], part.get("body")
    if part.kind == "binary" and part.sign in ("+", "-"):
        yield len(set(texts)) == 1 or all(one.kind == "number" for one in part.children)
    if part.kind in ("for", "while") and (condition := part.get("condition")):
        yield 0.5 * (condition.sign == "!=")
    if part.kind == "while" and body:
        yield (body.children[-1] if body.kind == "block" and body.children else body).kind in JUMPS
    if part.kind == "table" and len(texts) in (4, 8) and set(texts) <= {"-1", "0", "1"}:
        yield 2 * (texts.count("1") != texts.count("-1"))  # directions come in opposite pairs
    if part.kind == "block":
        yield 0.5 * (texts in ([], ["pass"]))
