"""The student's page, in a browser."""

import re
import subprocess
import sys

import pytest
import support
from playwright.sync_api import expect
from served import ENDLESS, MARKUP, RIGHT
from support import ROOT, needs_java, saved

from gridsiege.programs.languages.java.toolchain import find_jdk

EXAMPLE = ROOT / "examples" / "my_castle.py"
EDITOR, VERDICT = "[name=text]", ".outcome h1"
LAST_DAYS = 14501
REFUSES_THE_LAST_DAY = """int[] best = new int[N + 1];
        for (int day = N - 1; day >= 0; day--) {
            best[day] = best[day + 1];
            int end = day + jobs[day].T;
            if (end < N) best[day] = Math.max(best[day], jobs[day].P + best[end]);
        }
        answer = best[0];"""


def enter(user, text, problem=LAST_DAYS):
    user.write(EDITOR, text)
    user.choose("#draft [name=problem]", problem)


@needs_java
def test_from_a_starter_through_a_wrong_program_to_the_copy_to_submit(anyone, tmp_path):
    page = anyone.page
    anyone.press("Starter")
    anyone.choose("#starter select", LAST_DAYS)
    anyone.press("Java")
    expect(page.locator(EDITOR)).to_have_value(re.compile("TODO"))
    # As Eclipse has it: in a package, and under a name of the student's own.
    code = re.sub(r"// TODO.*", REFUSES_THE_LAST_DAY, anyone.code)
    code = "package study;\n" + code.replace("class Main", "class Boj14501")
    anyone.write(EDITOR, code)
    anyone.check()
    anyone.sees(VERDICT, "wrong answer")

    line = next(n for n, text in enumerate(code.split("\n"), 1) if "end < N" in text)
    for title, name, words in (
        ("The failing input", "input", "Actual output"),
        ("The cause", "cause", "A job that ends on day N is refused"),
        ("The line", "line", "end < N"),
        ("The fix", "fix", "end <= N"),
    ):
        assert anyone.say(words) not in page.inner_text("#findings")
        assert page.locator(".marked").count() == (name == "fix")
        assert page.locator(".uncover:enabled").last.get_attribute("aria-controls").endswith(name)
        anyone.press(title)
        anyone.sees(f"#step-{name}", words)
    expect(page.locator("#step-cause .board")).to_be_visible()
    expect(page.locator(f".coloured > :nth-child({line})")).to_have_class("marked")
    failing = page.inner_text("#step-input pre >> nth=0")
    expected = page.inner_text("#step-input pre >> nth=1")

    anyone.check("Apply and check again")
    anyone.sees(VERDICT, "no counterexample")
    anyone.sees(".outcome", "It has a package line.")
    assert anyone.code == code.replace("end < N", "end <= N")
    assert failing.replace("\n", " / ") in page.inner_text(".tried.is-good summary")
    anyone.press(page.locator("#submit .copy"))
    anyone.sees("#submit .copy", "Copied")
    assert anyone.download("Download").decode() == anyone.clipboard
    assert "package" not in anyone.clipboard
    source, jdk = saved(tmp_path / "Main.java", anyone.clipboard), find_jdk()
    subprocess.run([jdk.path, "-encoding", "UTF-8", source], check=True)
    command = [jdk.java, "-cp", tmp_path, "Main"]
    assert subprocess.check_output(command, input=failing + "\n", text=True).strip() == expected


def test_the_problems_can_be_searched_read_and_played(anyone):
    page = anyone.page
    anyone.press("Problems")
    expect(page.locator(".problem-list li:visible")).to_have_count(75)
    assert page.locator(".problem-list small").all_inner_texts()[:2] == ["SWEA 5656", "BOJ 17135"]
    for words, count in ("no such thing", 0), ("17135", 1), ("PIN ball", 1), ("미생물", 1):
        anyone.write("#search", words)
        expect(page.locator(".problem-list li:visible")).to_have_count(count)
        assert page.is_visible("#no-match") == (not count)
    anyone.press(page.locator(".problem-list a:visible"))
    anyone.sees("#problem-view", "Rules")
    judge = "https://swexpertacademy.com/main/code/problem/problemList.do?problemTitle=2382"
    assert page.get_attribute(".judge", "href") == judge
    anyone.press("Play")
    expect(page.locator("#problem-view output")).not_to_have_text(re.compile("^1 /"))
    anyone.press("Python")
    expect(page.locator(EDITOR)).to_be_visible()
    assert anyone.code.startswith("# SWEA 2382")
    assert page.input_value("#draft [name=problem]") == "microbes"


def test_the_example_is_the_readmes_and_a_reload_loses_nothing(user):
    page = user.page
    user.write(EDITOR, "mine")
    user.press("Add my own input")
    user.write("[name=input]", "3 3 1\n0 0 0\n0 0 0\n1 1 1")
    user.press("Add my own input")
    user.write("[name=input]", "3 3 1\n0 x 0")
    user.press("Try an example")
    user.sees(VERDICT, "wrong answer")
    user.press("The failing input")
    page.reload()
    assert user.code == EXAMPLE.read_text("utf-8")
    assert page.input_value("[name=input] >> nth=1") == "3 3 1\n0 x 0"
    user.sees("#step-input", "Expected output")
    user.sees("[data-part=own]", "My input 2, line 2")
    assert page.locator(".tried.is-good pre").all_inner_texts()[1:] == ["3", "3"]

    user.press("A question for a chatbot")
    user.press(page.locator("[data-part=question] .copy"))
    user.sees("[data-part=question] .copy", "Copied")
    assert user.code.strip() in user.clipboard and "Expected output" in user.clipboard
    user.press("Back to my earlier code")
    assert user.code == "mine"
    user.sees("#outdated", "The code has changed")


def test_a_dropped_file_is_read_as_eclipse_saves_it_and_tells_its_problem(user, tmp_path):
    text = "# 한글 주석\n" + RIGHT
    file = saved(tmp_path / "BOJ_14501_퇴사.py", text.replace("\n", "\r\n"), "cp949")
    dropped = user.page.evaluate_handle(
        """([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        }""",
        [file.name, list(file.read_bytes())],
    )
    user.page.dispatch_event(EDITOR, "drop", {"dataTransfer": dropped})
    expect(user.page.locator(EDITOR)).to_have_value(text)
    user.check()
    user.sees(VERDICT, "no counterexample")
    user.sees(".outcome", file.name)
    assert user.page.input_value("#draft [name=problem]") == "last-days"
    user.write(EDITOR, "other code")  # which is not from that file, nor known to be for its problem
    assert (
        user.page.input_value("#draft [name=problem]") == user.page.inner_text("#file-name") == ""
    )
    user.upload("Open a file", saved(tmp_path / "notes.hwp", "x"))
    user.sees("#trouble", "notes.hwp: expected a .java")
    assert user.code == "other code"


def test_no_run_of_starters_loses_the_students_code(user):
    def take_starter(language):
        before = user.code
        user.press("Starter")
        user.choose("#starter select", LAST_DAYS)
        user.press(language)
        expect(user.page.locator(EDITOR)).not_to_have_value(before)

    for mine in "first", "second":
        user.write(EDITOR, mine)
        take_starter("C++")
        take_starter("Python")
    user.press("Check")
    user.sees("#untouched", "This is still the starter")
    user.page.reload()
    for mine in "second", "first", "second":
        user.press("Back to my earlier code")
        assert user.code == mine
    assert not user.page.is_visible("#untouched")


def test_an_own_input_with_a_debug_line_is_not_called_right(server):
    job = server.start(
        "/checks", text="print('debug')\n" + RIGHT, problem="last-days", input="1\n1 5"
    )
    parts = server.wait_for(job)["parts"]
    assert "wrong presentation" in parts["verdict"] and "not the form" in parts["own"]


def test_two_tabs_do_not_mix_and_stop_ends_only_its_own(server, visit):
    stuck, right = visit(server), visit(server)
    enter(stuck, ENDLESS)
    enter(right, RIGHT)
    stuck.press("Check")
    right.press("Check")
    stuck.press("Stop")
    stuck.sees(VERDICT, "Stopped")
    right.sees(VERDICT, "no counterexample")
    for user, code, verdict in (stuck, ENDLESS, "Stopped"), (right, RIGHT, "no counterexample"):
        user.page.reload()
        assert user.code == code
        user.sees(VERDICT, verdict)


def test_markup_stays_text(user):
    page, loud = user.page, f"</textarea></pre></script>{MARKUP}"
    code = f"input()\nprint('{loud}')  # {loud}\nraise SystemExit('{loud}')\n"
    file = {"name": f"{MARKUP}.py", "mimeType": "text/html", "buffer": code.encode()}
    user.upload("Open a file", file)
    user.sees("#file-name", MARKUP)
    user.choose("#draft [name=problem]", LAST_DAYS)
    user.press("Add my own input")
    user.write("[name=input]", f"{MARKUP}\n1\n1 1")
    user.press("Check")
    user.sees(".outcome", MARKUP)
    user.press("The failing input")
    user.sees("#step-input", loud)
    user.press("The cause")
    user.sees("#step-cause", loud)
    user.press("A question for a chatbot")
    user.sees("[data-part=question]", loud)
    user.sees("[data-part=own]", "<img")
    page.reload()
    user.sees(".outcome", MARKUP)
    assert user.code == code and page.locator("img").count() == 0


def test_a_lost_connection_gets_a_sentence_and_the_next_run_has_the_code(serve, visit):
    first = serve()
    user = visit(first)
    enter(user, ENDLESS)
    user.press("Check")
    user.sees("#findings .progress", "Stop")
    first.interrupt()
    user.sees("#trouble", "run “gridsiege serve” again")
    second = serve("--port", first.origin.rpartition(":")[2])
    user.press("Check")
    user.sees("#trouble", "is from an earlier run")
    assert visit(second).code == ENDLESS


def test_the_editor_indents_and_the_page_changes_its_language_and_theme(user):
    page = user.page
    user.write(EDITOR, "if a:")
    for key in "Enter", "b", "Enter", "Tab", "c", "Shift+Tab", "Shift+Tab":
        page.keyboard.press(key)
    assert user.code == "if a:\n    b\nc"
    assert page.locator(".coloured > div").all_text_contents() == user.code.split("\n")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.click("#theme")
    user.press("한국어")
    user.sees("#start-check", "검사하기")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    assert user.code == "if a:\n    b\nc"


@pytest.mark.parametrize(
    ("text", "words"),
    [("print(", "build error"), ("input()\nprint('x')", "Which problem is it?")],
)
def test_code_whose_problem_cannot_be_told(server, text, words):
    view = server.wait_for(server.start("/checks", text=text))
    assert words in view["parts"]["verdict"]


def test_a_missing_jdk_gets_a_sentence(serve, monkeypatch, tmp_path):
    script = saved(
        tmp_path / "no_jdk.py",
        "import sys\n"
        "from gridsiege.cli import main\n"
        "from gridsiege.programs.languages.java import toolchain\n"
        "toolchain._jdk_folders = list\n"
        "sys.exit(main())\n",
    )
    monkeypatch.setattr(support, "COMMAND", [sys.executable, str(script)])
    text = support.right_program("castle", ".java")
    answer = serve().client.post("/checks", data={"text": text})
    assert answer.status_code == 400 and "No JDK 8 or later was found" in answer.text
