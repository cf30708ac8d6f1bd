"""One tree for four languages, so that an edit operator is written once."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from gridsiege.programs.origin import Span
from gridsiege.programs.source import Source

# Our name for each kind of part, and the names that the grammars have for it.
_KINDS = {
    "name": "identifier",
    "number": "number_literal decimal_integer_literal decimal_floating_point_literal integer float"
    " hex_integer_literal octal_integer_literal binary_integer_literal",
    "letter": "char_literal character_literal",
    "string": "string_literal string",
    "truth": "true false",
    "binary": "binary_expression binary_operator boolean_operator comparison_operator",
    "unary": "unary_expression unary_operator not_operator",
    "step": "update_expression",
    "assign": "assignment_expression assignment augmented_assignment",
    "index": "subscript_expression array_access subscript",
    "member": "field_expression field_access attribute",
    "call": "call_expression method_invocation call",
    "choice": "conditional_expression ternary_expression",
    "group": "parenthesized_expression",
    "table": "initializer_list array_initializer list tuple set expression_list pattern_list"
    " tuple_pattern list_pattern structured_binding_declarator",
    "arguments": "argument_list",
    "comprehension": "list_comprehension set_comprehension dictionary_comprehension"
    " generator_expression",
    "block": "compound_statement block constructor_body case_statement module"
    " switch_block_statement_group",
    "simple": "expression_statement delete_statement",
    "declaration": "declaration local_variable_declaration field_declaration",
    "if": "if_statement elif_clause",
    "while": "while_statement",
    "do": "do_statement",
    "for": "for_statement",
    "each": "enhanced_for_statement for_range_loop",
    "return": "return_statement",
    "break": "break_statement",
    "continue": "continue_statement",
    "function": "function_definition method_declaration constructor_declaration",
    "lambda": "lambda_expression lambda",
    "class": "class_declaration class_specifier struct_specifier class_definition",
}
_KIND_OF = {type_: kind for kind, types in _KINDS.items() for type_ in types.split()}
# Our name for a child's role, by its parent's kind and the grammar's field, where they differ.
_ROLES = {
    ("index", "argument"): "base", ("index", "array"): "base", ("index", "value"): "base",
    ("index", "indices"): "index", ("index", "subscript"): "index",
    ("member", "argument"): "base", ("member", "object"): "base", ("member", "attribute"): "field",
    ("if", "consequence"): "body", ("for", "initializer"): "init", ("each", "right"): "value",
}  # fmt: skip
_WRAPPERS = "condition_clause", "subscript_argument_list", "else_clause"

LOOPS = "while", "do", "for", "each"
JUMPS = "break", "continue", "return"
STATEMENTS = "simple", "if", *LOOPS, *JUMPS
ORDERINGS = "<", "<=", ">", ">="
COMPARISONS = *ORDERINGS, "==", "!="
CONNECTIVES = "&&", "||", "and", "or"


class Part:
    """A node of the syntax tree, whose kind and role are named alike in every language."""

    def __init__(
        self,
        node: Node,
        source: Source,
        parent: "Part | None",
        role: str,
        check_time: Callable[[], object],
    ) -> None:
        """All work on a program goes through its parts, so they call `check_time`."""
        check_time()
        self._check_time = check_time
        self.type, self.parent, self.role = node.type, parent, role
        self.kind = _KIND_OF.get(node.type, node.type)
        if self.kind == "for" and source.language == "python":
            self.kind = "each"
        self.span: Span = node.byte_range
        self.start, self.end = self.span
        self.text = source.data[self.start : self.end].decode()
        self.children: list[Part] = []
        self.signs: list[Part] = []
        """Its keywords, operators and brackets."""
        for position, child in enumerate(node.children):
            name = node.field_name_for_child(position) or ""
            name = _ROLES.get((self.kind, name), name)
            if not child.is_named:
                self.signs.append(Part(child, source, self, name, check_time))
            elif "comment" not in child.type:
                if child.type in _WRAPPERS or (name == "condition" and self._brackets(source)):
                    inside = [one for one in child.named_children if "comment" not in one.type]
                    child = inside[-1] if inside else child
                self.children.append(Part(child, source, self, name, check_time))

    def _brackets(self, source: Source) -> bool:
        return self.kind in ("if", "while", "do") and source.language != "python"

    @property
    def sign(self) -> str:
        return self.signs[0].text if self.signs else ""

    @property
    def outer_sign(self) -> str:
        """The operator or keyword of the part around it."""
        return self.parent.sign if self.parent else ""

    @property
    def callee(self) -> str:
        """For a call, the name of what is called."""
        return called(self)[1].text

    @property
    def arguments(self) -> "list[Part]":
        given = self.get("arguments")
        return [] if given is None else given.children if given.kind == "arguments" else [given]

    @property
    def call(self) -> "Part | None":
        """The call that has this part as an argument."""
        brackets = self.parent if self.is_in("arguments") else None
        return brackets.parent if brackets and brackets.is_in("call") else None

    @property
    def with_subscripts(self) -> "Part":
        """`a[i][j]` from the `a` in it."""
        return self.parent.with_subscripts if self.parent and self.is_in("index", "base") else self

    @property
    def is_condition(self) -> bool:
        if self.is_in("choice") and self.parent and not self.parent.get("condition"):
            return self is self.parent.children[1]  # Python has it in the middle
        is_switched_on = self.is_in("switch_statement") or self.is_in("switch_expression")
        return (self.role == "condition" and not is_switched_on) or self.is_in("if_clause")

    @property
    def is_tested(self) -> bool:
        """Whether the value is only used as true or false."""
        if self.parent and self.is_in("group"):
            return self.parent.is_tested
        return self.is_condition or self.outer_sign in (*CONNECTIVES, "!", "not")

    def callees(self) -> set[str]:
        """The names of all that is called within it."""
        return {call.callee for call in self.walk("call")}

    def get(self, role: str) -> "Part | None":
        return next((child for child in self.children if child.role == role), None)

    def text_of(self, role: str) -> str:
        child = self.get(role)
        return child.text if child else ""

    def walk(self, *kinds: str) -> Iterator["Part"]:
        """Itself and all below it, in the order of the text; only these kinds, if any are given."""
        self._check_time()
        pending = [self]
        while pending:
            part = pending.pop()
            if not kinds or part.kind in kinds:
                yield part
            pending += reversed(part.children)

    def outwards(self) -> Iterator["Part"]:
        self._check_time()
        part: Part | None = self
        while part:
            yield part
            part = part.parent

    def within(self, *kinds: str) -> "Part | None":
        """The nearest part of such a kind around this one."""
        around = self.parent.outwards() if self.parent else ()
        return next((part for part in around if part.kind in kinds), None)

    def is_in(self, kind: str, *roles: str) -> bool:
        return bool(self.parent and self.parent.kind == kind and (not roles or self.role in roles))

    def holds(self, span: Span) -> bool:
        return self.start <= span[0] and span[1] <= self.end


def called(call: Part) -> tuple[Part | None, Part]:
    """A call's receiver, if it has one, and the name of what is called."""
    if name := call.get("name"):
        return call.get("object"), name
    callee = call.children[0]
    return callee.get("base"), callee.get("field") or callee.get("name") or callee


def indexed(part: Part) -> tuple[Part, list[Part]]:
    """`a` and `[i, j]` from `a[i][j]`."""
    indices: list[Part] = []
    while part.kind == "index" and (index := part.get("index")):
        indices.insert(0, index)
        part = part.children[0]
    return part, indices


def declared_name(declarator: Part) -> Part:
    while declarator.type.endswith("declarator") and declarator.kind != "table":
        if not declarator.children:
            break
        declarator = declarator.get("declarator") or declarator.children[0]
    return declarator


def function_name(function: Part) -> str:
    return declared_name(function.get("declarator") or function.get("name") or function).text
