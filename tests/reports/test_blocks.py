import re

from markdown_it import MarkdownIt
from rich.cells import cell_len

from gridsiege.base.styled import with_escape_codes
from gridsiege.reports import markdown, terminal
from gridsiege.reports.blocks import (
    Diff,
    Entry,
    Heading,
    Hidden,
    Items,
    Listing,
    Paragraph,
    Scoreboard,
    Standing,
    Table,
)

LONG_NAME = "a-long-account-name/week3/Main_17135_캐슬디펜스_최종.java"


def shown(*blocks):
    return terminal.render(blocks, 79).plain.splitlines()


def test_a_diff_tells_removed_lines_from_added_ones():
    diff = Diff("  1 | --n;\n- 2 | ++n;\n+ 2 | --n;", "")
    assert [tone for tone, _line in diff.lines] == ["", "bad", "good"]


def test_a_long_name_moves_no_column():
    rows = [["kim", Entry("fine", "good"), ""], [LONG_NAME, Entry("wrong", "bad"), "a cause " * 5]]
    assert shown(Table(["Name", "Verdict", "Cause"], rows)) == [
        "Name  Verdict  Cause",
        "kim   fine",
        LONG_NAME,
        "      wrong    " + ("a cause " * 5).strip(),
    ]


def test_29_problems_fit_a_terminal():
    results = [Entry("", "good"), Entry("", "bad"), Entry("", "warned"), None] * 8
    standings = [Standing(name, "16/29", results[:29]) for name in ("a" * 28, LONG_NAME)]
    lines = shown(Scoreboard([f"problem-{n}" for n in range(29)], standings))
    assert max(map(cell_len, lines)) <= 79
    assert lines[1].replace(" ", "").endswith("16/29" + "OX!." * 7 + "O")
    assert "A=problem-0" in lines[5] and "e=problem-28" in lines[-2]


def test_users_text_stays_text():
    text = "</summary><b>[a](b) @all |\n```\n# out\x1b[2J"
    blocks = [
        Paragraph(text),
        Listing(text, text),
        Hidden(text, [Diff(text, text)]),
        Table([text], [[Entry(text, "bad")]]),
    ]
    board = Scoreboard([text], [Standing(text, text, [Entry(text)])])
    assert "\x1b[2J" not in terminal.render([*blocks, board], 79).plain
    html = MarkdownIt().enable("table").render(markdown.render(blocks))
    assert not any(markup in html for markup in ("<b>", "<a ", "<h1>", "\x1b"))
    assert [html.count(tag) for tag in ("</summary>", "<pre>", "<td>")] == [1, 2, 1]


def test_rich_reads_nothing_into_users_text():
    text = "[red]a[/red] [/b] :smile: 12 'x' \\[y]"
    blocks = [Heading(text), Items([text]), Table([text], [[text]]), Listing(text, text)]
    coloured = with_escape_codes(terminal.render(blocks, 79))
    assert coloured.count(text) == 6
    assert set(re.findall(r"\x1b\[(.*?)m", coloured)) == {"1", "0"}


def test_what_is_copied_keeps_its_tabs_spaces_and_length():
    line = "+\tif (a)  " + "가 b" * 30 + " "
    blocks = [Diff(line, ""), Listing("", f"  {line}\n\n1")]
    coloured = with_escape_codes(terminal.render(blocks, 20))
    assert coloured == f"\x1b[32m{line}\x1b[0m\n\n  {line}\n\n1"


def test_korean_is_wrapped_between_words():
    lines = terminal.render([Items(["궁수는 가장 가까운 적을 공격합니다"], numbered=True)], 20)
    assert lines.plain.splitlines() == ["1. 궁수는 가장", "   가까운 적을", "   공격합니다"]


def test_a_narrow_table_moves_its_last_cells_below():
    rows = [["김민수", "틀림", "궁수가 성벽 뒤의 적을 쏩니다", "1 3 1"], ["lee", "ok", "", ""]]
    lines = terminal.render([Table(["Name", "Verdict", "Cause", "Input"], rows)], 24)
    assert lines.plain.splitlines() == [
        *("Name    Verdict", "    Cause", "    Input"),
        *("김민수  틀림", "    궁수가 성벽 뒤의", "    적을 쏩니다", "    1 3 1"),
        "lee     ok",
    ]
