"""What a rewritten program really changes, as edits that keep the original's layout."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from os.path import commonprefix
from typing import TypeVar

from gridsiege.programs.source import Edit, Source
from gridsiege.repair.model.statements import Statement, Token, level, statements_of

_Item = TypeVar("_Item")


def renamings(original: Source, rewritten: Source) -> dict[str, str]:
    """Each new name that stands where an old one stood, with that old name."""

    def shape(token: Token) -> Hashable:
        return token.is_name or token.text

    old, new = statements_of(original), statements_of(rewritten)
    old_names = {word for statement in old for word in statement.words}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for is_alike, gone, come in _aligned(old, new, lambda one: tuple(map(shape, one.tokens))):
        before, after = _tokens_of(old[gone]), _tokens_of(new[come])
        stretches = (
            [(True, slice(None), slice(None))] if is_alike else _aligned(before, after, shape)
        )
        for matches, left, right in stretches:
            for one, other in zip(before[left], after[right], strict=True) if matches else ():
                if other.text not in old_names:
                    votes[other.text][one.text] += 1
    return {name: counts.most_common(1)[0][0] for name, counts in votes.items()}


def renamed(source: Source, names: Mapping[str, str]) -> Source:
    tokens = (token for token in _tokens_of(statements_of(source)) if token.is_name)
    return source.rewritten(
        Edit((one.start, one.end), names[one.text]) for one in tokens if one.text in names
    )


def edits_towards(original: Source, rewritten: Source) -> list[Edit]:
    """One for each statement that is altered, and for each run of them that comes or goes."""

    def meaning(statement: Statement) -> Hashable:
        return level(statement, original), statement.words

    def opening(statement: Statement) -> Hashable:
        return level(statement, original), statement.words[0]

    old, new, edits = statements_of(original), statements_of(rewritten), []
    for is_same, gone, come in _aligned(old, new, meaning):
        for is_alike, before, after in () if is_same else _aligned(old[gone], new[come], opening):
            first, last = gone.start + before.start, gone.start + before.stop
            if is_alike:
                pairs = zip(old[first:last], new[come][after], strict=True)
                edits += [_alteration(*pair) for pair in pairs if pair[0].words != pair[1].words]
            else:
                edits.append(_exchange(original, old, first, last, new[come][after]))
    return edits


def _aligned(
    old: Sequence[_Item], new: Sequence[_Item], key: Callable[[_Item], Hashable]
) -> Iterator[tuple[bool, slice, slice]]:
    """Stretches of both lists, and whether their keys are equal."""
    matcher = SequenceMatcher(None, list(map(key, old)), list(map(key, new)), autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield tag == "equal", slice(old_start, old_end), slice(new_start, new_end)


def _tokens_of(statements: Sequence[Statement]) -> list[Token]:
    return [token for statement in statements for token in statement.tokens]


def _alteration(old: Statement, new: Statement) -> Edit:
    """Only the middle that differs is replaced. Both begin with the same word."""
    head = len(commonprefix([old.words, new.words]))
    tail = len(commonprefix([old.words[head:][::-1], new.words[head:][::-1]]))
    text = _written(new.tokens[head : len(new.tokens) - tail])
    if not tail:
        return Edit((old.tokens[head - 1].end, old.end), text)
    span = old.tokens[head - 1].end, old.tokens[-tail].start
    return Edit(span, text + _space_before(new.tokens[-tail]))


def _exchange(
    source: Source, old: Sequence[Statement], first: int, last: int, new: Sequence[Statement]
) -> Edit:
    """Put the new statements in place of `old[first:last]`. Either may be none."""
    data, nearby = source.data + b"\n", old[max(0, first - 1) : first + 1]
    margins = max((one.margins for one in reversed(nearby)), key=len)
    step = next((one.margins[1] for one in old if one.margins[1:]), "    ")

    def line_start(position: int) -> int:
        return data.rfind(b"\n", 0, position) + 1

    def line_end(position: int) -> int:
        """Past a remark on the same line, unless that may go on below."""
        end = data.find(b"\n", position)
        return position if b"/*" in data[position:end] else end

    def margin(depth: int) -> str:
        return (
            margins[depth] if margins[depth:] else margins[-1] + step * (depth + 1 - len(margins))
        )

    text = "".join(
        ("\n" + margin(one.depth) if one.starts_line or one is new[0] else " ")
        + _written(one.tokens).lstrip()
        for one in new
    )
    ends_line = last == len(old) or old[last].starts_line
    if first == last == 0:
        return Edit((line_start(old[0].start),) * 2, text[1:] + "\n")
    if first == last:
        place = old[first - 1].end
        if ends_line and new[0].starts_line:
            return Edit((line_end(place),) * 2, text)
        return Edit((place, place), " " + text.lstrip())
    start, end = old[first].start, old[last - 1].end
    if not old[first].starts_line or data[line_start(start) : start].strip():
        return Edit((start, end), text.lstrip())
    if new:
        return Edit((line_start(start), end), text[1:])
    if ends_line and data[line_end(end)] == ord("\n"):
        return Edit((line_start(start), min(line_end(end) + 1, len(source.data))), "")
    return Edit((start, end if ends_line else old[last].start), "")


def _written(tokens: Sequence[Token]) -> str:
    return "".join(_space_before(token) + token.text for token in tokens)


def _space_before(token: Token) -> str:
    return " " if token.gap else ""
