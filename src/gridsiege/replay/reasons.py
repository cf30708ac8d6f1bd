"""Why a case of any problem has its answer."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from gridsiege.base.language import _
from gridsiege.replay.intake import taken
from gridsiege.spec.frames import Frame
from gridsiege.spec.problem import Problem
from gridsiege.spec.story import Story

MOST_STEPS, MOST_TILES, MOST_CHANGES = 1200, 500_000, 30_000
"""Of a longer run, only the start and the last step are kept. Tiles cost time, and changes
make the page's size."""
ENDLESS = 100_000


def reason(problem: Problem, case: Any) -> Story | None:
    """A game's best moves, or another problem's `steps`. None if it has none."""
    if problem.planner and problem.replayer:
        return problem.replayer.right_game(case, problem.planner.best(case).moves)
    frames = iter(problem.steps(case))
    for first in frames:
        return story_of(chain([first], frames), _(problem.score_label))
    return None


def story_of(frames: Iterable[Frame], score_label: str = "") -> Story:
    """Of one frame or more. Raises `InputError` if one cannot be drawn."""
    kept: list[Frame] = []
    count = tiles = changes = 0
    for count, frame in enumerate(islice(frames, ENDLESS), 1):  # noqa: B007
        if len(kept) < MOST_STEPS and tiles < MOST_TILES and changes < MOST_CHANGES:
            before = kept[-1].tiles if kept else {}
            kept.append(new := taken(frame))
            tiles += len(new.tiles)
            changes += sum(tile != before.get(cell) for cell, tile in new.tiles.items())
            changes += sum(map(len, (*new.arrows, *new.links, new.lines)))
    notes = []
    if count == ENDLESS:
        note = _("This run is long: only its first {shown:,} steps are shown.")
        notes.append(note.format(shown=len(kept)))
    elif count > len(kept):
        if count > len(kept) + 1:
            note = _(
                "This run is long: of {count:,} steps, the first {shown:,} and the last are shown."
            )
            notes.append(note.format(count=count, shown=len(kept)))
        kept.append(taken(frame))
    return Story([(one,) for one in kept], score_label, notes=tuple(notes))


def step_with(story: Story, situation_id: str) -> int | None:
    """The first step that names the situation."""
    named = (n for n, step in enumerate(story.steps) if situation_id in step[0].situations)
    return next(named, None)
