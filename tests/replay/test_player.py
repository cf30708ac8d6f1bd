"""The player in a browser: by itself in a saved page, and among the fields of a live one."""

import re
from dataclasses import replace
from importlib.resources import files

import pytest
from support import saved

from gridsiege.base import language
from gridsiege.problems import NUMBERS, load
from gridsiege.replay.reasons import reason, story_of
from gridsiege.reports import page as pages
from gridsiege.reports.blocks import Picture
from gridsiege.spec import Frame, Piece, Tile
from gridsiege.spec.reading import written_cases

ROBOT = Piece("robot", "R", "circle")
PHONE, LAPTOP = {"width": 390, "height": 740}, {"width": 1366, "height": 640}


def walk(steps=6, side=12):
    frames = (Frame(f"At {n}.", {(n, n): Tile(n, ROBOT)}, (side, side)) for n in range(steps))
    return story_of(frames)


def example(name):
    problem = load(name)
    return reason(problem, written_cases(problem, problem.example)[-1])


def saved_page(*stories):
    return pages.render("", [Picture(story, ()) for story in stories])


def figure_of(story):
    return re.search(r"<figure.*</figure>", saved_page(story), re.DOTALL)[0]


def live_page():
    """Has fields, a narrow column far down, and a policy that allows no style attribute."""
    assets = files("gridsiege.reports") / "assets"
    styles, scripts = (
        "\n".join((assets / name).read_text("utf-8") for name in names)
        for names in (("page.css", "player.css"), ("storage.js", "board.js", "player.js"))
    )
    return f"""<!doctype html><meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'nonce-a'; script-src 'nonce-a'">
        <style nonce="a">{styles} #above {{ height: 3000px }} #column {{ width: 560px }}</style>
        <div id="above"></div>
        <textarea></textarea><input id="field"><select><option>a<option>b</select>
        <div id="column"></div><script nonce="a">{scripts}</script>"""


def insert(page, story):
    page.evaluate(
        "html => { column.innerHTML = html; startPlayers(column); column.scrollIntoView(false) }",
        figure_of(story),
    )


@pytest.fixture
def open_html(open_page, tmp_path):
    def opened(html, viewport=LAPTOP):
        return open_page(saved(tmp_path / "a.html", html), viewport=viewport)

    return opened


def step_of(page):
    return int(page.inner_text("output").split()[0])


def test_the_space_bar_presses_a_button_that_has_the_focus(open_html):
    page = open_html(saved_page(replace(walk(), opening=3)))
    page.press(".previous", "Space")
    assert (step_of(page), page.inner_text(".play")) == (3, "Play")
    page.keyboard.press("ArrowLeft")
    assert step_of(page) == 2
    page.press(".play", "Space")
    assert page.inner_text(".play") == "Pause"
    page.press(".player", "Space")
    assert page.inner_text(".play") == "Play"


def test_a_reload_keeps_the_step_of_the_same_story_only(open_html, tmp_path):
    page = open_html(saved_page(walk()))
    page.fill("input", "4")
    page.reload()
    assert (step_of(page), page.input_value("input")) == (5, "4") and "#" not in page.url
    (tmp_path / "a.html").write_text(saved_page(walk(7)), "utf-8")
    page.reload()
    assert step_of(page) == 1


def test_a_browser_that_refuses_storage_still_plays(open_html):
    page = open_html(saved_page(walk()))
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw 1 } })")
    page.reload()
    page.click(".next")
    assert step_of(page) == 2


def test_the_slider_suits_a_thumb(open_html):
    page = open_html(saved_page(walk()), PHONE)
    box = page.locator("input").bounding_box()
    assert box["height"] >= 44 and box["width"] >= 250
    page.mouse.click(box["x"] + box["width"] - 2, box["y"] + 2)
    assert step_of(page) == 6


def test_fields_keep_their_keys(open_html):
    page = open_html(live_page(), {"width": 1366, "height": 900})
    insert(page, walk())
    page.click(".next")
    for field in "textarea", "#field":
        for key in "a", "Space", "c", "ArrowLeft", "b":
            page.press(field, key)
        assert page.input_value(field) == "a bc"
    page.press("select", "ArrowRight")
    assert page.input_value("select") == "b"
    assert (step_of(page), page.inner_text(".play")) == (2, "Play")


def test_a_removed_player_stops(open_html):
    page = open_html(live_page())
    page.clock.install()
    insert(page, walk())
    page.click(".play")
    page.clock.run_for(1200)
    counter = page.query_selector("output")
    before = counter.text_content()
    page.evaluate("column.replaceChildren()")
    page.clock.run_for(5000)
    assert counter.text_content() == before != "1 / 6"


def test_a_player_far_down_a_page_fits_its_column_and_the_window(open_html):
    page = open_html(live_page())
    insert(page, example("microbes"))
    for width in 560, 320:
        page.evaluate("width => { column.style.width = `${width}px` }", width)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 100)))")
        bottoms = set()
        for step in range(4):
            page.fill(".track input", str(step))
            player, controls = (page.locator(s).bounding_box() for s in (".player", ".controls"))
            bottoms.add(round(controls["y"] + controls["height"] - player["y"]))
        (bottom,) = bottoms
        assert 500 < bottom <= LAPTOP["height"]
        assert page.evaluate("column.scrollWidth") == width


def test_a_large_board_is_shown_whole_and_a_part_of_it_is_steady(open_html):
    page = open_html(saved_page(walk(30, side=300)))
    assert page.locator(".board .spots").count() == 1 and not page.is_visible(".cropped")
    page.click(".zoom")
    first_rows = []
    for step in range(30):
        page.fill("input", str(step))
        assert page.text_content(".board .value") == str(step)
        first_rows.append(page.text_content(".board .index"))
    assert first_rows == ["0"] * 20 + ["10"] * 10
    page.click(".zoom")
    assert page.locator(".board .spots").count() == 1


def test_lines_that_share_a_cell_are_both_whole(open_html):
    lines = Piece("", "-", "M-20 0H20"), Piece("", "|", "M0-20V20")
    frame = Frame("A crossing.", {(0, 0): Tile(piece=lines), (0, 1): Tile(piece=lines[0])}, (1, 2))
    page = open_html(saved_page(story_of([frame])))
    across, down, alone = (one.bounding_box() for one in page.locator(".board .line").all())
    assert across["width"] == pytest.approx(alone["width"], abs=0.1)
    assert down["height"] == pytest.approx(alone["width"], abs=0.1)


FAULTS_OF_EVERY_STEP = """() => [...document.querySelectorAll(".player")].map((figure) => {
  const [slider, faults] = [figure.querySelector("input"), new Set()];
  for (let step = 0; step <= slider.max; step++) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    for (const part of [figure, figure.querySelector(".lines")]) {
      if (part.scrollWidth > part.clientWidth) faults.add("too wide");
    }
    const bottom = figure.querySelector(".controls").getBoundingClientRect().bottom;
    if (bottom - figure.getBoundingClientRect().top > innerHeight) faults.add("too high");
    const lines = [...figure.querySelectorAll(".board :is(.arrow, .link)")];
    for (const text of lines.length ? figure.querySelectorAll(".board .value") : []) {
      const { e: x, f: y } = text.parentNode.transform.baseVal[0].matrix;
      const half = [text.getComputedTextLength() * 0.45, text.getAttribute("font-size") * 0.35];
      for (const across of [-1, 0, 1]) for (const down of [-1, 0, 1]) {
        const point = new DOMPoint(x + across * half[0], y + down * half[1]);
        if (lines.some((line) => line.isPointInStroke(point))) faults.add("a line covers a text");
      }
    }
  }
  return [...faults];
})"""


@pytest.mark.parametrize(
    ("code", "viewport"),
    [
        ("ko", PHONE),
        pytest.param("en", PHONE, marks=pytest.mark.thorough),
        pytest.param("ko", LAPTOP, marks=pytest.mark.thorough),
        pytest.param("en", LAPTOP, marks=pytest.mark.thorough),
    ],
)
def test_every_example_fits_and_no_line_covers_a_number(open_html, code, viewport):
    language.use(code)
    try:
        html = saved_page(*map(example, NUMBERS))
    finally:
        language.use("en")
    faults = zip(NUMBERS, open_html(html, viewport).evaluate(FAULTS_OF_EVERY_STEP), strict=True)
    assert {name: found for name, found in faults if found} == {}
