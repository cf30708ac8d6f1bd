"""Find the answers in what a program printed, even among debug prints."""

import re
from collections.abc import Callable, Sequence

Printed = tuple[str | None, ...]
"""One entry to a case: None where no answer was found."""

Reader = Callable[[str, Sequence[str]], Printed]
"""From a program's output. It sees the right answers only to know how many lines they take."""

_END = 20_000  # answers stand near an end of the output, which may run to megabytes
_NUMBER = re.compile(r"(?<![\d.#])(-?\d{1,30})(?:\.0+)?(?!\d|\.\d)", re.ASCII)
_TAG = r"#[ \t]*(\d{1,9})[\s:]+"
_TAGGED_LINE = re.compile(_TAG + r"([^\s#][^\r\n#]*)", re.ASCII)
_TAG_AT_START = re.compile(r"^[ \t]*" + _TAG, re.ASCII | re.M)
_ALONE = re.compile(r"^[ \t]*(-?\d{1,30})[ \t\r]*$", re.ASCII | re.M)


def _numbers(text: str) -> list[str]:
    return [str(int(number)) for number in _NUMBER.findall(text)]


def _alone(text: str) -> list[str]:
    return [str(int(number)) for number in _ALONE.findall(text)]


def _padded(found: Sequence[str | None], count: int) -> Printed:
    return (*found, *[None] * count)[:count]


def _last_of_each_tag(tagged: list[tuple[str, str]], count: int) -> list[str]:
    if len(tagged) > count:
        tagged = list(dict(tagged).items())
    is_whole = tagged and (len(tagged) >= count or tagged[0][0] == "1")
    return [text for _tag, text in tagged[-count:]] if is_whole else []


# Answers that are one number


def _number_reader(after_tag: Callable[[list[str]], list[str]]) -> Reader:
    def read(output: str, answers: Sequence[str]) -> Printed:
        count = len(answers)
        if tagged := _last_of_each_tag(_TAGGED_LINE.findall(output), count):
            return _padded([" ".join(after_tag(_numbers(one))) or None for one in tagged], count)
        if count == 1:
            return _padded(_numbers(output[-_END:])[-1:], 1)
        lines = output.strip().splitlines()
        if len(lines) != count:
            return (None,) * count
        return tuple(_padded(_numbers(line)[-1:], 1)[0] for line in lines)

    return read


def _picking(find: Callable[[str], list[str]], index: int) -> Reader:
    def read(output: str, answers: Sequence[str]) -> Printed:
        found = find(output[-_END:] if index < 0 else output[:_END])
        is_there = len(answers) == 1 and -len(found) <= index < len(found)
        return (found[index],) if is_there else (None,) * len(answers)

    return read


number = _number_reader(lambda numbers: numbers)
"""What follows each `#t` on its line; failing that, the last number of the output or of each
line."""

NUMBER_READERS: tuple[Reader, ...] = (
    number,
    _number_reader(lambda numbers: numbers[:1]),
    _picking(_alone, -1),
    _picking(_alone, 0),
    _picking(_numbers, 0),
    _picking(_numbers, -2),  # such as before a running time
)


# Answers of any words


def _word_reader(keep: Callable[[list[str], int], list[str]]) -> Reader:
    def read(output: str, answers: Sequence[str]) -> Printed:
        heights = [len(answer.splitlines()) for answer in answers]
        _before, *rest = _TAG_AT_START.split(output)
        tagged = _last_of_each_tag(list(zip(rest[::2], rest[1::2], strict=True)), len(answers))
        if tagged and not any("#" in answer for answer in answers):
            blocks = [keep(_lines(text), n) for text, n in zip(tagged, heights, strict=False)]
        else:
            lines, blocks = keep(_lines(output), sum(heights)), []
            for height in heights[:-1]:
                blocks.append(lines[:height])
                lines = lines[height:]
            blocks.append(lines)
        # Where the right answer is to print nothing, nothing is an answer too.
        found = zip(map("\n".join, blocks), heights, strict=False)
        return _padded([text or (None if height else "") for text, height in found], len(answers))

    return read


def _lines(text: str) -> list[str]:
    return [" ".join(words) for line in text.splitlines() if (words := line.split())]


words = _word_reader(lambda lines, _height: lines)
"""All that was printed, shared out among the cases."""

WORD_READERS: tuple[Reader, ...] = (
    words,
    _word_reader(lambda lines, height: lines[-height:] if height else []),
    _word_reader(lambda lines, height: lines[:height]),
)
