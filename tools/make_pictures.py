"""Record the README's pictures from real pages, where a Korean font is installed.

With Chromium on the path: pip install --group pictures && python tools/make_pictures.py
"""

import re
import shutil
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]
STEP_MILLISECONDS, LAST_MILLISECONDS = 1000, 2500
BOARD_ONLY = (
    ".controls, .keys { display: none } .board { height: 290px } .legend { height: 3.5rem }"
)


def record(page: Page, html: Path, picture: Path) -> None:
    page.goto(html.as_uri())
    page.add_style_tag(content=BOARD_ONLY)
    frames = []
    for _ in range(int(page.get_attribute("input", "max") or 0) + 1):
        frames.append(Image.open(BytesIO(page.locator(".player").screenshot())).convert("RGB"))
        page.keyboard.press("ArrowRight")
    durations = [STEP_MILLISECONDS] * (len(frames) - 1) + [LAST_MILLISECONDS]
    frames[0].save(picture, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def photograph(page: Page, language: str, picture: Path) -> None:
    """The page of `gridsiege serve`, with the example's cause and line uncovered."""
    command = [sys.executable, "-m", "gridsiege", "serve", "--no-browser", "--lang", language]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http\S+", line) for line in server.stdout or ())
            page.goto(next(filter(None, addresses))[0])
            page.click("#try-example")
            page.wait_for_selector("#submit", timeout=0)
            for step in page.locator(".uncover").all()[:3]:
                step.click()
            page.mouse.move(0, 0)
            page.locator(".step").nth(1).evaluate("cause => cause.scrollIntoView()")
            page.screenshot(path=picture)
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language, name in ("en", "page.png"), ("ko", "page.ko.png"):
            page = browser.new_page(viewport={"width": 1440, "height": 890})
            photograph(page, language, ROOT / "docs" / "images" / name)
        page = browser.new_page(viewport={"width": 440, "height": 800})
        html = Path(folder, "replay.html")
        for game in "bricks", "castle":
            for language, suffix in ("en", ".gif"), ("ko", ".ko.gif"):
                board = ROOT / "examples" / f"{game}.txt"
                replay = ["replay", game, str(board), "--html", str(html), "--lang", language]
                subprocess.run([sys.executable, "-m", "gridsiege", *replay], check=True)
                record(page, html, ROOT / "docs" / "images" / (game + suffix))


if __name__ == "__main__":
    main()
