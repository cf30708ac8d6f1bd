"""What the edit operators need to know of a program. A wrong guess only wastes or loses an edit."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from gridsiege.programs.habits.common import readable
from gridsiege.programs.source import Source
from gridsiege.repair import typing_rules
from gridsiege.repair.syntax import Part, arguments_of, called, function_name, indexed
from gridsiege.repair.variables import (
    Variable,
    assigned_variables,
    declared_variables,
    shared_names,
)

_CONSTANT_PLACES = (
    "template_argument_list", "switch_label", "enumerator", "annotation", "preproc_def",
    "static_assert_declaration", "preproc_include", "enum_body", "interface_body",
    "import_statement", "import_from_statement", "import_declaration", "package_declaration",
    "ERROR",
)  # fmt: skip


class Code:
    def __init__(self, source: Source, check_time: Callable[[], object] = bool) -> None:
        """`check_time` is called all the while, and may raise to end the work."""
        self.check_time = check_time
        self.source, self.language = source, source.language
        self.is_python, self.is_java = self.language == "python", self.language == "java"
        self.is_c = not self.is_python and not self.is_java
        """C or C++."""
        self.root = Part(readable(source).tree.root_node, source, None, "", check_time)
        functions = (one for one in self.root.walk("function") if self.is_python or one.get("type"))
        self.functions = {function_name(one): one for one in functions}
        """Without constructors."""
        find = assigned_variables if self.is_python else declared_variables
        self.variables = list(find(self.root))
        self.variable_of: dict[Part, Variable] = {}
        self._types: dict[Part, str] = {}
        self._resolve_names()
        typing_rules.infer_variables(self)
        self._types.clear()

    def type_of(self, part: Part) -> str:
        if part not in self._types:
            self._types[part] = typing_rules.type_of(self, part)
        return self._types[part]

    def visible(self, place: Part, position: int | None = None) -> dict[str, Variable]:
        """The variables that may be named at a part, or at a position inside it."""
        position = place.start if position is None else position
        found: dict[str, Variable] = {}
        is_in_function = any(one.kind in ("function", "lambda") for one in place.outwards())
        for scope in place.outwards():
            for variable in self._in_scope.get(scope, ()):
                is_hoisted = scope.kind == "comprehension" or (
                    variable.is_global and is_in_function and (not self.is_c or bool(scope.parent))
                )
                begins = scope.get("value") if scope.kind == "each" else variable.value
                if is_hoisted or (begins or variable.declared).end <= position:
                    found.setdefault(variable.name, variable)
        return found

    def means_the_same(self, part: Part, visible: dict[str, Variable]) -> bool:
        """A copy of the part would find variables of the same names and types."""
        used = (self.variable_of[one] for one in part.walk("name") if one in self.variable_of)
        return all(
            self.is_python or one.name not in visible
            if part.holds(one.declared.span)
            else one.name in visible and visible[one.name].type == one.type
            for one in used
        )

    def is_target(self, part: Part) -> bool:
        """It is written to here, or could be: its value cannot stand in for it."""
        around = part.parent
        if around is None:
            return False
        if around.kind in ("group", "table"):
            return self.is_target(around)
        if around.kind in ("assign", "each", "for_in_clause") and part.role == "left":
            return True
        if around.kind in ("step", "pointer_expression") or around.type == "delete_statement":
            return True
        if not self.is_c:
            return False
        if around.kind == "arguments" and around.parent and around.parent.kind == "call":
            return self._takes_reference(around.parent, part)
        is_read_in = around.sign == ">>" and self.type_of(around) == "stream"
        return is_read_in or (part.role == "value" and "&" in around.text_of("declarator"))

    def is_constant_place(self, part: Part) -> bool:
        """The compiler needs the value, so it cannot be chosen while the program runs."""
        return any(
            _needs_constant(one)
            or (one.role == "value" and one in self._constant_values)
            or (one.kind == "declaration" and "constexpr" in one.text.partition("=")[0])
            for one in part.outwards()
        )

    def parameters_of(self, function: Part) -> list[Variable]:
        return [one for one in self.variables if one.scope is function and one.is_parameter]

    def can_assign(self, variable: Variable, place: Part) -> bool:
        function = next((one for one in place.outwards() if one.kind == "function"), self.root)
        if self.is_python:
            return variable.scope is function or variable.name in shared_names(function)
        declaration = variable.declared.within("declaration", "preproc_def")
        if declaration and re.match(r"#|[\w\s]*\b(final|const|constexpr)\b", declaration.text):
            return False
        return not self.is_java or variable.is_global or not any(map(self.captures, variable.uses))

    def captures(self, name: Part, variable: Variable | None = None) -> bool:
        """The name stands in a lambda or an inner class, and the variable is a local outside."""
        variable = variable or self.variable_of[name]
        inner = name.within("lambda", "class_body")
        return bool(inner and not variable.is_global and not inner.holds(variable.declared.span))

    @cached_property
    def assignments(self) -> dict[tuple[str, int], list[Part]]:
        """The values given to each name, by the number of its subscripts."""
        values = defaultdict(list)
        for variable in self.variables:
            if variable.value and not self.is_python:
                values[variable.name, 0].append(variable.value)
        for part in self.root.walk("assign"):
            if part.sign == "=":
                base, indices = indexed(part.children[0])
                values[base.text, len(indices)].append(part.children[-1])
        return dict(values)

    @cached_property
    def _in_scope(self) -> dict[Part, list[Variable]]:
        scopes = defaultdict(list)
        for variable in self.variables:
            scopes[variable.scope].append(variable)
        return scopes

    @cached_property
    def _constant_values(self) -> set[Part]:
        values: set[Part] = set()
        for variable in reversed(self.variables):
            around = (one for use in variable.uses for one in use.outwards())
            is_needed = any(_needs_constant(one) or one in values for one in around)
            if is_needed and variable.value and not self.can_assign(variable, variable.scope):
                values.add(variable.value)
        return values

    def _resolve_names(self) -> None:
        for part in self.root.walk("name", "type_identifier"):
            is_label = part.role in ("field", "name", "declarator")
            if part.kind != "name" and not part.within("function_declarator", "type_descriptor"):
                continue
            if is_label or (part.role == "function" and self.is_python):
                continue
            own = (one for scope in part.outwards() for one in self._in_scope.get(scope, ()))
            known = own if self.is_python else self.visible(part).values()
            if variable := next((one for one in known if one.name == part.text), None):
                part.kind = "name"
                self.variable_of[part] = variable
                variable.uses.append(part)

    def _takes_reference(self, call: Part, argument: Part) -> bool:
        name = called(call)[1].text
        if (function := self.functions.get(name)) is None:
            return name in ("swap", "tie", "getline")
        parameters = next(function.walk("parameter_list"), function).children
        place = arguments_of(call).index(argument)
        return any("&" in one.text for one in parameters[place : place + 1])


def _needs_constant(part: Part) -> bool:
    around = part.parent.type if part.parent else ""
    return (
        part.type in _CONSTANT_PLACES
        or part.role == "size"
        or (around == "case_statement" and part.role == "value")
        or (around.startswith("preproc") and part.role in ("condition", "name"))
    )
