import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support import ROOT, gridsiege, needs_posix, saved

from gridsiege.reports.blocks import Entry, Listing, Paragraph, Table
from gridsiege.reports.page import render as saved_page

pytestmark = pytest.mark.usefixtures("short_list")
WRONG = ROOT / "examples" / "my_castle.py"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("game", ["bricks", "castle"])
def test_stepping_through(open_page, tmp_path, game):
    board, path = ROOT / "examples" / f"{game}.txt", tmp_path / "a.html"
    gridsiege("replay", game, board, "--html", path)
    page = open_page(path, viewport={"width": 360, "height": 700})
    last = int(page.get_attribute("input", "max"))
    for _ in range(last):
        page.keyboard.press("ArrowRight")
    assert page.inner_text(".caption").startswith("The end")
    assert page.inner_text(".score") == gridsiege("solve", game, board).stdout.split()[-1]
    page.click(".previous")
    assert page.inner_text("output") == f"{last} / {last + 1}"
    page.fill("input", "0")
    page.click(".play")
    page.wait_for_selector("output:has-text('2 /')")
    page.click(".play")
    assert page.inner_text(".play") == "Play"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_mistake_opens_where_the_games_part(open_page, tmp_path):
    gridsiege("replay", "castle", "--mistake", "shoots-behind-wall", "--html", tmp_path / "a.html")
    page = open_page(tmp_path / "a.html", color_scheme="dark")
    assert page.is_visible(".parting") and page.locator(".board .difference").count() == 2
    assert "already reached the wall" in page.inner_text(".mistaken .caption")
    page.keyboard.press("ArrowLeft")
    assert not page.is_visible(".parting")
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != dark


@needs_posix("< in file names")
def test_markup_stays_text_in_a_class_report(open_page, tmp_path):
    loud = saved(tmp_path / f"{MARKUP}.py", f"print('</pre></script>{MARKUP}')")
    gridsiege(
        "check", "castle", loud, ROOT / "examples" / "my_castle.py", "--html", tmp_path / "a.html"
    )
    page = open_page(tmp_path / "a.html")
    page.click("td a >> nth=0")
    assert MARKUP in page.inner_text("td a >> nth=0")
    assert f"</pre></script>{MARKUP}" in page.inner_text("#section-0")
    assert page.locator("img").count() == 0
    page.click("td a >> nth=1")
    assert page.is_visible("#section-1 .parting") and "not a trace" in page.inner_text("#section-1")


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.thorough), "ko"])
def test_a_report_and_a_class_page(open_page, tmp_path, language):
    """One test, since the pages are slow to make: a report with a fix and a side-by-side, and a
    class's page with one long name."""
    pages, options = (tmp_path / "a.html", tmp_path / "b.html"), ("--lang", language, "--html")
    gridsiege("check", "castle", WRONG, "--fix-budget", "200", *options, pages[0])
    long = saved(tmp_path / ("a_very_long_name_" * 6 + ".py"), "def")
    gridsiege("check", "castle", long, WRONG, *options, pages[1])
    assert_they_fit(open_page, pages, 390, 740)
    assert_they_fit(open_page, pages, 1366, 640)
    assert_a_click_copies_a_failing_input(open_page, pages[0])
    assert_copy_on_a_fix_gives_the_fixed_program(open_page, pages[0])
    for path in pages if language == "ko" else ():
        shown = open_page(path).eval_on_selector_all(
            "td, h2, summary, p, li", "all => all.map(one => one.textContent).join()"
        )
        assert not re.search(r"shoots-behind-wall|\bcastle\b| --[a-z]", shown)


def assert_they_fit(open_page, pages, width, height):
    report, room = (open_page(one, viewport={"width": width, "height": height}) for one in pages)
    assert report.evaluate("document.documentElement.scrollWidth") <= width
    assert report.locator(".board").count() == 2
    boxes = [one.bounding_box() for one in report.locator(".board, .controls").all()]
    assert max(b["y"] + b["height"] for b in boxes) - min(b["y"] for b in boxes) <= height
    assert not report.is_visible("text=if r < wall")
    report.click("details summary")
    assert report.is_visible("text=if r < wall >> nth=0")
    for row in room.locator("table >> nth=0").locator("tr:not(.headers)").all():
        verdict = row.locator("td").nth(1).bounding_box()
        assert verdict["x"] + verdict["width"] <= width
    room.click("td a >> nth=1")
    room.reload()
    assert room.is_visible("#section-1 .parting")


def assert_a_click_copies_a_failing_input(open_page, report):
    page = open_page(report, permissions=["clipboard-read", "clipboard-write"])
    page.click("button.copy >> nth=0")
    copied = page.evaluate("navigator.clipboard.readText()")
    printed = subprocess.check_output([sys.executable, WRONG], input=copied, text=True)
    assert int(printed) > int(gridsiege("solve", "castle", stdin=copied).stdout)


def assert_copy_on_a_fix_gives_the_fixed_program(open_page, report):
    page = open_page(report, permissions=["clipboard-read", "clipboard-write"])
    page.click("details summary")
    page.click("details .diff .copy >> nth=0")
    fixed = WRONG.read_text("utf-8").replace("r, c in enemies)", "r, c in enemies if r < wall)")
    assert page.evaluate("navigator.clipboard.readText()").replace("\r", "") == fixed


def test_copy_on_a_shortened_input_gives_all_of_it(open_page, tmp_path):
    whole = "".join(f"{n} '<&\"\n" for n in range(3000))
    path = saved(tmp_path / "a.html", saved_page("", [Listing("Slow input", "0 / 1 ...", whole)]))
    page = open_page(path, permissions=["clipboard-read", "clipboard-write"])
    assert "shortened" in page.inner_text(".label") and " / " not in page.inner_text("pre")
    page.click(".copy")
    assert page.evaluate("navigator.clipboard.readText()").replace("\r", "") == whole


def test_back_returns_to_the_same_place_in_the_table(open_page, tmp_path):
    rows = [[Entry(f"student {number}", link=number)] for number in range(80)]
    sections = [(name.text, [Paragraph("text")] * 30) for (name,) in rows]
    page = open_page(saved(tmp_path / "a.html", saved_page("", [Table(["Name"], rows)], sections)))
    link = page.locator("td a").nth(50)
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator("#section-50 .back")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == place > 0
    link.click()
    page.click("#section-50 .back")
    expect(link).to_be_in_viewport()


def test_a_report_plays_the_whole_run_and_opens_where_the_situation_happens(open_page, tmp_path):
    gridsiege("check", "microbes", ROOT / "examples/my_microbes.py", "--html", tmp_path / "a.html")
    page = open_page(tmp_path / "a.html")
    step, steps = map(int, page.inner_text(".player output").split("/"))
    assert 1 < step < steps and re.search(r"\d \+ \d+ \+ \d", page.inner_text(".lines"))
