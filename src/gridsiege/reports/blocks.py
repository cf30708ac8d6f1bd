"""The parts of a document, apart from how it is shown. All their text is plain text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec.story import Story

Tone = Literal["", "good", "warned", "bad"]

SIGNS: dict[Tone, tuple[str, str]] = {
    "good": ("O", N_("passed")),
    "warned": ("!", N_("passed, with a warning")),
    "bad": ("X", N_("failed")),
    "": ("?", N_("not judged")),
}
"""What stands for a tone where words have no room, and what it means."""


class Heading(NamedTuple):
    """A title. One with a tone opens a whole report, and one without opens a part."""

    text: str
    tone: Tone = ""


class Paragraph(NamedTuple):
    """Prose, which may be wrapped."""

    text: str


class CommandTip(NamedTuple):
    """Advice about an option of the command. A page leaves it out: its reader has no command."""

    text: str


class Items(NamedTuple):
    """A list of sentences."""

    items: Sequence[str]
    numbered: bool = False


class Listing(NamedTuple):
    """Text that is shown as it is. On a page, one click copies it."""

    label: str
    text: str
    whole: str = ""
    """The input that the text is a short form of. A page's Copy button gives this."""

    @property
    def label_for_terminal(self) -> str:
        text = _("{label} (--out saves it whole)")
        return text.format(label=self.label) if self.whole else self.label


class Diff(NamedTuple):
    """Changed lines, which start with + or -, and those around them, which start with a space."""

    text: str
    copied: str
    """What a page's Copy button gives: the whole text as it is after the change."""

    @property
    def lines(self) -> list[tuple[Tone, str]]:
        """Added lines are good, and removed ones bad."""
        tones: dict[str, Tone] = {"+": "good", "-": "bad"}
        return [(tones.get(line[:1], ""), line) for line in self.text.split("\n")]


class Code(NamedTuple):
    """Someone's source. Only a page shows it."""

    label: str
    text: str
    """With \\n line ends."""
    marked: Sequence[int] = ()
    """Line numbers from 1, the likeliest first."""


class Hidden(NamedTuple):
    """Blocks that a page shows on a click, and a terminal shows under their label."""

    label: str
    blocks: "Sequence[Block]"


class Entry(NamedTuple):
    """A cell of a table, with more than text."""

    text: str
    tone: Tone = ""
    link: int | None = None
    """On a page: the number of the section that it leads to."""


def entry(cell: str | Entry) -> Entry:
    return Entry(cell) if isinstance(cell, str) else cell


class Table(NamedTuple):
    """Rows of cells under a row of headers."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str | Entry]]
    """A row looks like the first of its cells that has a tone."""


class Standing(NamedTuple):
    """One person's row of a scoreboard."""

    person: str
    score: str
    results: Sequence[Entry | None]
    """One for each problem; None where nothing was handed in."""


class Scoreboard(NamedTuple):
    """A table of people by problems."""

    problems: Sequence[str]
    standings: Sequence[Standing]
    titles: Sequence[str] = ()
    """Of the problems. Only a page has room for them."""

    @property
    def signs(self) -> list[tuple[Tone, str, str]]:
        """The tones that occur in it, each with its sign and its meaning."""
        used = {result.tone for one in self.standings for result in one.results if result}
        return [(tone, *sign) for tone, sign in SIGNS.items() if tone in used]


class Picture(NamedTuple):
    """A replay. A page plays the whole story, and other forms show these steps."""

    story: Story
    steps: Sequence[int]


Block = (
    Heading | Paragraph | CommandTip | Items | Listing | Diff | Code | Hidden | Table | Scoreboard
    | Picture
)  # fmt: skip
