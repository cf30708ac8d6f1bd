"""A running `gridsiege serve`, and people who use its page by mouse or by keyboard."""

import os
import re
import signal
import subprocess
import time

import httpx
import support
from playwright.sync_api import expect

from gridsiege.base.language import translated

MOST_SECONDS = 240
"""Only to end a hang."""
MOST_TABS = 150
ENDLESS = "input()\nwhile True:\n    pass\n"
MARKUP = "<img src=x onerror=alert(1)>"
RIGHT = """n = int(input())
jobs = [tuple(map(int, input().split())) for _ in range(n)]
best = [0] * (n + 1)
for day in reversed(range(n)):
    end = day + jobs[day][0]
    best[day] = max(best[day + 1], jobs[day][1] + best[end] if end <= n else 0)
print(best[0])
"""
"""A solution of `last-days`, whose inputs are quick to make and to solve."""


class Server:
    def __init__(self, *arguments, **environment):
        self.process = subprocess.Popen(
            [*support.COMMAND, "serve", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=support.ENVIRONMENT | environment,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        found = (re.search(r"http\S+", line) for line in self.process.stdout)
        self.address = next(filter(None, found))[0]
        self.origin, self.token = self.address.split("/?token=")
        self.client = httpx.Client(
            base_url=self.origin, params={"token": self.token}, timeout=60, trust_env=False
        )

    def interrupt(self):
        """Ctrl-C. Gives the exit status and what was written to standard error."""
        self.client.close()
        self.process.send_signal(signal.CTRL_BREAK_EVENT if os.name == "nt" else signal.SIGINT)
        _output, errors = self.process.communicate(timeout=MOST_SECONDS)
        return self.process.returncode, errors

    def start(self, path, files=None, **fields):
        answer = self.client.post(path, data=fields, files=files)
        assert answer.status_code == 200, answer.text
        return answer.json()["job"]

    def wait_for(self, job, is_reached=lambda news: not news["isRunning"]):
        deadline = time.monotonic() + MOST_SECONDS
        while not is_reached(news := self.client.get(f"/jobs/{job}").json()):
            assert news["isRunning"] and time.monotonic() < deadline, news
            time.sleep(0.2)
        return news["view"]


class Mouse:
    """Someone at a page. They know its controls by their English words."""

    def __init__(self, page, language):
        self.page, self.language = page, language

    def say(self, words):
        return translated(words, self.language)

    def control(self, words):
        shown = self.page.locator("button:visible, a:visible, summary:visible")
        return shown.filter(has=self.page.get_by_text(self.say(words), exact=True)).first.or_(
            shown.filter(has_text=re.compile(rf"^\s*{re.escape(self.say(words))}\s*$")).first
        )

    def press(self, control):
        self.reach(self.control(control) if isinstance(control, str) else control, "Enter")

    def reach(self, control, key=None):
        control.click()

    def choose(self, selector, number):
        options = self.page.locator(f"{selector} option").filter(has_text=str(number))
        self.page.select_option(selector, options.get_attribute("value"))

    def write(self, selector, text):
        """In place of all that is there."""
        self.reach(self.page.locator(selector).last)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def upload(self, words, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(words)
        chooser.value.set_files(path)

    def download(self, words):
        with self.page.expect_download() as download:
            self.press(words)
        return download.value.path().read_bytes()

    def check(self, words="Check"):
        """Starts a check, and waits for its end."""
        with self.page.expect_response(re.compile(r"/(checks|classes)\?")):
            self.press(words)
        self.wait_for_the_end()

    def wait_for_the_end(self):
        expect(self.page.locator(".progress:visible")).to_have_count(0, timeout=MOST_SECONDS * 1000)

    def sees(self, selector, words):
        expect(self.page.locator(selector)).to_contain_text(
            self.say(words), ignore_case=True, use_inner_text=True, timeout=MOST_SECONDS * 1000
        )
        expect(self.page.locator(selector)).to_be_visible()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    @property
    def code(self):
        return self.page.input_value("[name=text]")

    @property
    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


class Keyboard(Mouse):
    """Gets to every control with Tab."""

    def reach(self, control, key=None):
        expect(control).to_be_enabled(timeout=MOST_SECONDS * 1000)
        target = control.element_handle()
        if self.page.evaluate("document.activeElement.name == 'text'"):
            self.page.keyboard.press("Escape")
        for _tab in range(MOST_TABS):
            way = target.evaluate(
                """target => target == document.activeElement ? null
                : target.compareDocumentPosition(document.activeElement)
                  & Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab'"""
            )
            if not way:
                return key and self.page.keyboard.press(key)
            self.page.keyboard.press(way)
        raise AssertionError(f"Tab does not lead to {control}")

    def choose(self, selector, number):
        self.reach(self.page.locator(selector))
        self.page.keyboard.type(str(number))
