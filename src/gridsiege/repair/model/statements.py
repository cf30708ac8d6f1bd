"""A source as a list of statements, in which layout and comments leave no trace."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from gridsiege.programs.habits.common import readable
from gridsiege.programs.source import Source, text_of

_WHOLE_TOKENS = "string", "string_literal", "raw_string_literal", "char_literal"
_INITIALIZERS = "initializer_list", "array_initializer"
_WITH_BODY = (
    "if_statement", "else_clause", "for_statement", "for_range_loop", "enhanced_for_statement",
    "while_statement", "do_statement",
)  # fmt: skip
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Token(NamedTuple):
    """A word or a sign, with its offsets into `Source.data`."""

    text: str
    start: int
    end: int
    gap: str
    """The spaces and comments before it."""
    is_name: bool
    bounds_block: bool
    """It is a brace around statements, and not around values."""
    bare_bodies: int
    """How many of the loops and branches around it have a body without braces."""


class Statement(NamedTuple):
    """A logical line of Python, or what stands between two of `;`, `{`, `}` and a loop's head."""

    tokens: list[Token]
    depth: int
    """The number of blocks around it."""
    margins: tuple[str, ...]
    """The indentation at each depth, as it is at this place in the file."""
    starts_line: bool

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.tokens)

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end


def words_of(source: Source) -> list[object]:
    """Equal for two sources that differ only in their layout and comments."""
    return [word for one in statements_of(source) for word in (level(one, source), *one.words)]


def level(statement: Statement, source: Source) -> int:
    """Its depth where indentation has a meaning, and otherwise 0."""
    return statement.depth if source.language == "python" else 0


def statements_of(source: Source) -> list[Statement]:
    is_python = source.language == "python"
    statements: list[Statement] = []
    margins, braces = [""], 0
    for tokens in _groups(source):
        first = tokens[0]
        starts_line = "\n" in first.gap or not statements
        line = first.gap.rpartition("\n")[2]
        margin = line[: len(line) - len(line.lstrip())]
        if first.bounds_block and first.text == "}":
            braces = max(0, braces - 1)
        indents = sum(len(outer) < len(margin) for outer in margins)
        depth = indents if is_python else braces + first.bare_bodies
        if starts_line:
            margins = [*margins, *[margin] * depth][:depth] + [margin]
        statements.append(Statement(tokens, depth, tuple(margins), starts_line))
        braces += tokens[-1].bounds_block and tokens[-1].text == "{"
    return statements


def _groups(source: Source) -> Iterator[list[Token]]:
    group: list[Token] = []
    nesting = 0
    for token in _tokens(source):
        if group and nesting <= 0 and _begins_another(token, group, source.language):
            yield group
            group, nesting = [], 0
        group.append(token)
        nesting += 0 if token.bounds_block else _NESTING.get(token.text, 0)
    if group:
        yield group


def _begins_another(token: Token, group: list[Token], language: str) -> bool:
    if language == "python" or group[0].text.startswith("#") or token.text.startswith("#"):
        return "\n" in token.gap and not token.gap.lstrip(" \t").startswith("\\")
    is_closing = token.bounds_block and token.text == "}"
    is_body = token.bare_bodies > group[-1].bare_bodies
    return is_closing or is_body or group[-1].text == ";" or group[-1].bounds_block


def _tokens(source: Source) -> Iterator[Token]:
    position = 0
    for node, bare_bodies in _leaves(readable(source).tree.root_node):
        if text := text_of(node).strip():
            gap = source.data[position : node.start_byte].decode(errors="replace")
            position = node.start_byte + len(text_of(node).rstrip().encode())
            is_brace = text in ("{", "}") and source.language != "python"
            bounds_block = is_brace and not (node.parent and node.parent.type in _INITIALIZERS)
            is_name = node.type.endswith("identifier")
            yield Token(text, node.start_byte, position, gap, is_name, bounds_block, bare_bodies)


def _leaves(root: Node) -> Iterator[tuple[Node, int]]:
    """Each with the number of bodies without braces around it."""
    pending = [(child, 0) for child in reversed(root.children)]
    while pending:
        node, count = pending.pop()
        if node.child_count and node.type not in _WHOLE_TOKENS:
            pending += [(one, count + _is_bare_body(one, node)) for one in reversed(node.children)]
        elif not node.type.endswith(("comment", "line_continuation")):
            yield node, count


def _is_bare_body(node: Node, parent: Node) -> bool:
    if parent.type not in _WITH_BODY or not node.type.endswith(("_statement", "_loop")):
        return False
    follows_else = node.prev_sibling is not None and node.prev_sibling.type == "else"
    return node.type != "compound_statement" and not (follows_else and node.type == "if_statement")
