"""Find the program in a reply, as chatbots write one."""

import re

from markdown_it import MarkdownIt

from gridsiege.programs.languages import language_named
from gridsiege.programs.source import Source
from gridsiege.repair.model.statements import words_of

_END_OF_THOUGHT = re.compile(r"</(?:think|thinking|thought|reasoning)>", re.I)
_START_OF_THOUGHT = re.compile(r"\s*<(?:think|thinking|thought|reasoning)>", re.I)
_FENCE_AFTER_TEXT = re.compile(r"(?<=[^\s`>]) ?(?=```[\w+#]* *$)", re.M)
_OMISSION = re.compile(
    r"^\s*(\.\.\.|…)\s*$|(//|#|/\*).*(\.\.\.|…|\brest of\b|unchanged|\bsame\b|생략|동일|그대로)",
    re.I,
)
_MOST_GROWTH, _SPARE_CHARACTERS = 4, 20_000
"""A block beyond this many times the source's length, and so much more, is no version of it."""


def without_thoughts(reply: str) -> str:
    """A reasoning model first tries out drafts, between tags of which the first may be missing."""
    answer = _END_OF_THOUGHT.split(re.sub(r"\r\n?", "\n", reply))[-1]
    return "" if _START_OF_THOUGHT.match(answer) else answer.strip("\n")


def program_in(answer: str, original: Source) -> Source | None:
    """The last whole program, since a reply often quotes the faulty one first. It is the same as
    the original only if the reply has no other."""
    longest = _MOST_GROWTH * len(original.text) + _SPARE_CHARACTERS
    blocks = _fenced_blocks(answer)
    texts = [text for text in blocks or [answer] if text.strip() and len(text) <= longest]
    programs = [Source(original.name, original.language, text) for text in texts]
    if _is_whole(original):
        programs = list(filter(_is_whole, programs))
    if not blocks:  # a bare reply is either code or prose
        programs = [one for one in programs if not one.tree.root_node.has_error]
    changed = [one for one in programs if words_of(one) != words_of(original)] or programs
    # A few lines that are quoted after the file can look like a whole Python program.
    least = max((len(one.text) for one in changed), default=0) / 2
    return next((one for one in reversed(changed) if len(one.text) >= least), None)


def seems_abridged(program: Source, original: Source) -> bool:
    """It is shorter, and has a new line such as "// the rest is unchanged"."""
    new_lines = set(program.text.split("\n")) - set(original.text.split("\n"))
    is_shorter = len(words_of(program)) < len(words_of(original))
    return is_shorter and any(map(_OMISSION.search, new_lines))


def _fenced_blocks(answer: str) -> list[str]:
    """Their labels are ignored, as they are often missing or wrong."""
    parser = MarkdownIt("commonmark", {"html": False})
    tokens = parser.parse(_FENCE_AFTER_TEXT.sub("\n", answer))
    return [token.content for token in tokens if token.type == "fence"]


def _is_whole(program: Source) -> bool:
    # C++'s test also serves for C, whose own is meant to tell the two apart.
    language = language_named("cpp" if program.language == "c" else program.language)
    return language.is_whole_program(program.text, program.language)
