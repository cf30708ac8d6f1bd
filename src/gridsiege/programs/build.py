"""From a source file to a program that can be run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from gridsiege.base.errors import InputError, reason_for
from gridsiege.base.language import _
from gridsiege.programs.adapting import Adapter
from gridsiege.programs.habits import files
from gridsiege.programs.habits.common import note, readable
from gridsiege.programs.languages import language_named
from gridsiege.programs.languages.base import Rebuilder
from gridsiege.programs.loading import load
from gridsiege.programs.profiling import SAMPLES, Profiled
from gridsiege.programs.program import (
    Adaptation,
    BuildError,
    Change,
    Program,
    Recipe,
    Sample,
    Workshop,
)
from gridsiege.programs.source import Source


def prepare(
    path: Path, shop: Workshop, samples: Sequence[Sample] = (), neighbours: Sequence[Path] = ()
) -> Program:
    """Build a file as the judge would, and adapt it where the build, or a run on `samples`, shows
    the need. Their outputs must differ. A Java file may take classes from `neighbours`, which are
    its author's. Raises BuildError or MissingToolchain."""
    try:
        source = load(path)
    except InputError as error:
        raise BuildError(f"{path.name}: {error}") from None
    except OSError as error:
        raise BuildError(f"{path.name}: {reason_for(error)}") from None
    language, parsed = language_named(source.language), readable(source)
    uses = files.real_files(language.file_uses(parsed))
    mends = language.mends_before_building(parsed, shop.site)
    recipe = Recipe(source, (*_how_it_was_read(source), files.local_files(parsed, uses), *mends))
    plain = language.first_build(recipe, shop, neighbours)
    return _described(Adapter(language, parsed, uses, shop, samples).adapted(plain), shop)


def _described(program: Program, shop: Workshop) -> Program:
    """Fill in what the user is told of the build, and the other builds that can be asked for."""
    assert program.recipe
    recipe, site = program.recipe, shop.site
    language = language_named(recipe.source.language)
    program.adaptations = [
        Adaptation(one.text, one.judge_rejects and site.is_known)
        for change in recipe.changes
        for one in change.told
    ]
    if site.is_known:
        # The edited text is read, so that what an adaptation has reported is not reported twice.
        in_text = language.refusals_in_text(recipe.edited(), site)
        program.refusals = list(dict.fromkeys([*recipe.refusals, *in_text]))

    def on_demand(rebuilder: Rebuilder) -> Callable[[], Program | None]:
        return cache(lambda: (other := rebuilder(program, shop)) and _writing_like(program, other))

    program.with_stack = cache(partial(language.with_stack, program, shop))
    program.sanitized = language.sanitized and on_demand(language.sanitized)
    program.at_judge_speed = language.at_judge_speed and on_demand(language.at_judge_speed)
    return program


def profiled(program: Program, shop: Workshop) -> Profiled | None:
    """A copy whose output is its samples. None where there is no source, or it does not build."""
    if not (recipe := program.recipe):
        return None
    try:
        copy = language_named(recipe.source.language).profiled(recipe, shop)
    except BuildError:
        return None
    if copy:
        copy.program.written_files, copy.program.output_file = program.written_files, SAMPLES
    return copy


def _writing_like(program: Program, other: Program) -> Program:
    return replace(other, written_files=program.written_files, output_file=program.output_file)


def _how_it_was_read(source: Source) -> Iterator[Change]:
    assert source.origin
    if not source.origin.is_plain_utf8:
        yield note(_("It is saved in CP949, in UTF-16 or with a BOM. A UTF-8 copy was used."))
    if source.origin.is_notebook:
        yield note(_("Its code cells were run as one program. Line numbers count through them."))
    elif source.origin.is_excerpt:
        line = source.line_of(len(source.data) - len(source.data.lstrip()))
        if source.name.lower().endswith(".md"):
            text = _("The code block from line {line} was taken for the program.")
            yield note(text.format(line=line))
        else:
            text = _(
                "It has a code fence (```), as text copied from a chat does. Only the code from"
                " line {line} to line {last} was run."
            )
            last = source.line_of(len(source.data.rstrip()))
            yield note(text.format(line=line, last=last), judge_rejects=True)
