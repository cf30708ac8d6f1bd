"""Decide for each source which problem it is judged on, or why on none."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridsiege import problems
from gridsiege.base import judges
from gridsiege.base.errors import InputError, MissingToolchain
from gridsiege.base.language import _
from gridsiege.check.any_problem import corpus_of
from gridsiege.check.result import Skipped
from gridsiege.check.setup import Submitted
from gridsiege.course.files import Entry
from gridsiege.course.hints import Hint, Hints, is_for_its_judge, number_in
from gridsiege.course.likeness import SURE, Likeness, likenesses
from gridsiege.problems import label
from gridsiege.programs.loading import load
from gridsiege.programs.program import BuildError, Program, Workshop
from gridsiege.programs.source import Source
from gridsiege.programs.supervisor import Supervisor
from gridsiege.spec.folder import Folder
from gridsiege.spec.problem import Problem


class Selection(NamedTuple):
    """What the user has said about which files to judge, and on what."""

    problem: Problem | None = None
    by_number: bool = False
    """The problem was named by its number, which another judge may have too."""
    takes_all: bool = False
    """Files with no hint of a problem are run to find out."""
    command: str | None = None
    added: tuple[Problem, ...] = ()
    """The user's own problems, beside ours and beside the one that was named."""

    @property
    def given(self) -> list[Problem]:
        """The one that was named, and those that were added."""
        return [*filter(None, [self.problem]), *self.added]

    @property
    def folders(self) -> list[Folder]:
        """Of the given problems that are problem folders."""
        return [problem.folder for problem in self.given if problem.folder]

    @property
    def known(self) -> list[Problem]:
        """One of the user's takes the place of ours that has its name or its number."""
        given = self.given
        return given + [
            ours
            for ours in problems.everything()
            if not any(problems.names_in_common(ours, one) for one in given)
        ]


class Assignment(NamedTuple):
    """The problem that a file is judged on, with a sentence on how that was told."""

    problem: Problem
    how: str = ""


class Sorter:
    """Tells a file's problem from hints in its path and text, and failing that from its answers."""

    def __init__(
        self,
        selection: Selection,
        supervisor: Supervisor,
        neighbours_of: Callable[[Entry], Sequence[Path]],
    ) -> None:
        self._selection, self._supervisor, self._neighbours_of = (
            selection,
            supervisor,
            neighbours_of,
        )
        self._corpus_of = cache(corpus_of)
        self._known = selection.known
        self.hints = Hints(self._known)

    def at_a_glance(self, entries: Sequence[Entry]) -> dict[Entry, Problem]:
        """The likely problems, from paths alone. Files with no hint count as rivals."""
        hints = {entry: self.hints.of(entry, None) for entry in entries}
        hinted = {entry: hint.problems[0] for entry, hint in hints.items() if hint}
        return hinted or dict.fromkeys(entries, self._known[0])

    def place(self, entry: Entry) -> Assignment | Skipped:
        wanted, source = self._selection.problem, self._source(entry)
        hint = self.hints.of(entry, source)
        if hint and hint.problems[0] in self._selection.added:
            wanted = None if hint.is_firm or not entry.is_named else wanted
        if wanted and entry.is_named:
            may_be_anothers = self._selection.by_number and wanted.judge.tagged
            if not may_be_anothers or is_for_its_judge(wanted, entry, source):
                return Assignment(wanted)
            found = self._by_answers(entry, [wanted], None)
            return Assignment(wanted) if isinstance(found, Assignment) else found
        if source and not entry.is_named and _lacks_main(source):
            return Skipped(entry.name, "no-main", _("it has no main, so it is no whole program"))
        if hint is None:
            return self._without_hint(entry)
        if wanted and wanted not in hint.problems:
            reason = _("it seems to be for {problem}").format(problem=label(hint.problems[0]))
            return Skipped(entry.name, "another-problem", reason, _names(hint.problems))
        if hint.is_firm:
            text = _("It was taken for {problem}, from {place}.")
            problem = hint.problems[0]
            return Assignment(problem, text.format(problem=label(problem), place=hint.place))
        found = self._by_answers(entry, [wanted] if wanted else _with_twins(hint.problems), hint)
        return found if isinstance(found, Assignment) else self._on_the_added(entry) or found

    def _on_the_added(self, entry: Entry) -> Assignment | None:
        """A file that was named beside one problem of the user's is meant for it."""
        added = self._selection.added
        if not (entry.is_named and len(added) == 1):
            return None
        text = _("It was taken for {problem}, which --problem named.")
        return Assignment(added[0], text.format(problem=label(added[0])))

    def other_problem(
        self, entry: Entry, program: Program, only_twins: bool, given: Problem, anywhere: bool
    ) -> str:
        """For a program that misreads or gets few answers right: which problem it does solve."""
        candidates = problems.twins_of(given)
        if not only_twins:
            hint = None if anywhere else self.hints.of(entry, program.source)
            candidates += self._known if anywhere else hint.problems if hint else []
        others = [one for one in dict.fromkeys(candidates) if one is not given]
        found = self._likenesses(program, others)
        if not found or found[0].beyond_chance < SURE:
            return ""
        text = _(
            "Is it for another problem? It answers {right} of {tried} small inputs of {problem}"
            " rightly."
        )
        return text.format(
            right=found[0].right, tried=found[0].tried, problem=label(found[0].problem)
        )

    def _without_hint(self, entry: Entry) -> Assignment | Skipped:
        number, wanted = number_in(entry), self._selection.problem
        if assignment := self._on_the_added(entry):
            return assignment
        if entry.is_named or (self._selection.takes_all and (wanted or not number)):
            candidates = self._selection.given if wanted else self._known
            return self._by_answers(entry, candidates, None, number)
        if number:
            return Skipped(
                entry.name, "another-problem", _("its number is that of no problem here")
            )
        return Skipped(entry.name, "no-hint", _("no hint of a problem; --all runs it to find out"))

    def _by_answers(
        self, entry: Entry, candidates: list[Problem], hint: Hint | None, number: str | None = None
    ) -> Assignment | Skipped:
        try:
            found = self._likenesses(self._build(entry, candidates), candidates)
        except (BuildError, MissingToolchain) as error:
            reason = _("it does not build, so its problem cannot be told")
            return Skipped(entry.name, "not-built", reason, message=str(error))
        is_alone = len(found) == 1 or (len(found) > 1 and found[1].beyond_chance < SURE)
        # Two problems may have one format and mostly the same answers.
        is_alone |= [one.right == one.tried for one in found[:2]] == [True, False]
        needs_more = len(candidates) > 1 and (not hint or len(found) > 1)
        if is_alone and not (needs_more and (number or found[0].beyond_chance < SURE)):
            return Assignment(found[0].problem, _how(found[0], hint))
        if found:
            reason = _("it may be for {problems}; name the problem to have it judged")
        elif hint or len(candidates) == 1:
            reason = _(
                "it answers too few small inputs of {problems} to be taken for that; give the"
                " short name and the file to have it judged"
            )
        else:
            reason = _("it answers the small inputs of no problem here; name its problem")
        named = [one.problem for one in found] or (candidates if hint or not candidates[1:] else [])
        reason = reason.format(problems=_(" or ").join(map(label, named)))
        return Skipped(entry.name, "unsure", reason, _names(named))

    def _likenesses(self, program: Program, candidates: Sequence[Problem]) -> list[Likeness]:
        return likenesses(program, list(map(self._corpus_of, candidates)), self._supervisor)

    def _build(self, entry: Entry, candidates: Sequence[Problem]) -> Program:
        submitted = Submitted(entry.path, self._neighbours_of(entry), self._selection.command)
        site = candidates[0].judge.site if len(candidates) == 1 else judges.UNKNOWN
        shop = Workshop(self._supervisor, self._supervisor.new_folder(), site, 512)
        return submitted.built(shop, self._corpus_of(candidates[0]).samples)

    def _source(self, entry: Entry) -> Source | None:
        with suppress(InputError, OSError):
            return None if self._selection.command else load(entry.path)
        return None


def _with_twins(hinted: Sequence[Problem]) -> list[Problem]:
    twins = (twin for one in hinted for twin in problems.twins_of(one))
    return list(dict.fromkeys([*hinted, *twins]))


def _names(candidates: Sequence[Problem]) -> tuple[str, ...]:
    return tuple(problem.name for problem in candidates)


def _lacks_main(source: Source) -> bool:
    return source.language != "python" and not re.search(r"\bmain\b", source.text)


def _how(found: Likeness, hint: Hint | None) -> str:
    if hint:
        text = _(
            "It was taken for {problem}, from {place}, and as it answers {right} of {tried} small"
            " inputs rightly."
        )
    else:
        text = _(
            "It was taken for {problem}, as it answers {right} of {tried} small inputs rightly."
        )
    place = hint.place if hint else ""
    return text.format(
        problem=label(found.problem), place=place, right=found.right, tried=found.tried
    )
