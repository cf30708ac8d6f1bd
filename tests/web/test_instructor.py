"""The instructor's page."""

import csv
import io
import sys
import zipfile

import openpyxl
import pytest
import support
from playwright.sync_api import expect
from served import ENDLESS, MARKUP, RIGHT
from support import ENFORCED, needs_confined, saved, zipped

WRONG = RIGHT.replace("end <= n", "end < n")
HANDED_IN = {"김하나/BOJ_14501.py": RIGHT, "이두리/BOJ_14501.py": WRONG}


def grade(user):
    user.check("Grade")
    if "writes" not in ENFORCED:
        user.check("I trust them; grade anyway")


def scores_in(user):
    rows = csv.DictReader(io.StringIO(user.download("Grades (CSV)").decode("utf-8-sig")))
    return {row[user.say("Name")]: row[user.say("Score")] for row in rows}


def test_from_a_zip_and_a_roster_to_the_csv_and_the_pages(anyone, tmp_path):
    page, archive = anyone.page, tmp_path / "과제.zip"
    archive.write_bytes(zipped(HANDED_IN))
    roster = saved(tmp_path / "명단.csv", "이름\n김하나\n이두리\n박세찬\n", "cp949")
    anyone.press("Grade a class")
    anyone.upload("Choose a zip", archive)
    anyone.upload("Choose a roster", roster)
    anyone.sees("#roster", roster.name)
    grade(anyone)
    anyone.sees("[data-part=table]", "A job that ends on day N is refused")
    assert scores_in(anyone) == {"김하나": "1", "이두리": "0", "박세찬": "0"}
    pages = zipfile.ZipFile(io.BytesIO(anyone.download("Students' pages (zip)")))
    assert pages.namelist() == ["김하나.html", "이두리.html"]
    own = pages.read("이두리.html").decode()
    assert (
        "end &lt; n" in own and "김하나" not in own and "gridsiege-" not in own.split("<script>")[0]
    )

    link = page.locator(".scoreboard .is-bad a")
    anyone.press(link)
    anyone.sees("#program-view", "Expected output")
    page.go_back()
    expect(link).to_be_in_viewport()
    page.reload()
    anyone.sees("[data-part=table]", "박세찬")


def test_a_folder_fills_the_table_and_stop_keeps_what_was_found(user, tmp_path):
    for name, text in (HANDED_IN | {"최네모/BOJ_14501.py": ENDLESS, "정다섯/a.hwp": "x"}).items():
        saved(tmp_path / "class" / name, text)
    user.press("Grade a class")
    user.upload("Choose a folder", tmp_path / "class")
    user.sees("#handed-in", "class (files: 4)")
    user.press("Grade")
    if "writes" not in ENFORCED:
        user.press("I trust them; grade anyway")
    for words in "no counterexample", "wrong answer", "waiting":
        user.sees("[data-part=table]", words)
    assert not user.page.is_visible("#downloads")
    user.press("Stop")
    user.sees("[data-part=remarks]", "It was stopped")
    assert scores_in(user) == {"김하나": "1", "이두리": "0", "최네모": "", "정다섯": ""}


def test_a_folder_and_a_workbook_can_be_dropped_together(user, tmp_path):
    saved(tmp_path / "class/김하나/BOJ_14501.py", RIGHT)
    saved(tmp_path / "class/.git/BOJ_14501.py", WRONG)
    (tmp_path / "class/이두리").mkdir()
    workbook = openpyxl.Workbook()
    for name in "이름", "김하나", "이두리", "박세찬":
        workbook.active.append([name])
    workbook.save(tmp_path / "명단.xlsx")
    user.press("Grade a class")
    user.sees("#handed-in", "Drop the zip")
    # Only the browser's own protocol can drop a real folder.
    protocol, box = (
        user.page.context.new_cdp_session(user.page),
        user.page.locator("#handed-in").bounding_box(),
    )
    files = [str(tmp_path / name) for name in ("class", "명단.xlsx")]
    data = {"items": [], "files": files, "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        event = {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        protocol.send("Input.dispatchDragEvent", event)
    user.sees("#handed-in", "class (files: 2)")
    user.sees("#roster", "명단.xlsx")
    grade(user)
    user.sees("[data-part=table]", "it is empty")
    assert scores_in(user) == {"김하나": "1", "이두리": "", "박세찬": "0"}


def test_markup_in_a_zip_stays_text(user):
    archive = zipped({f"{MARKUP}/BOJ_14501.py": f"print('{MARKUP}')", f"b/{MARKUP}.js": ""})
    user.press("Grade a class")
    user.upload("Choose a zip", {"name": f"{MARKUP}.zip", "mimeType": "", "buffer": archive})
    user.sees("#handed-in", MARKUP)
    grade(user)
    user.sees("[data-part=table]", MARKUP)
    user.press(user.page.locator("[data-part=table] a").first)
    user.sees("#program-view", f"print('{MARKUP}')")
    assert user.page.locator("img").count() == 0


@needs_confined("writes")
def test_no_name_leads_out_and_nothing_turns_the_confinement_off(server, tmp_path):
    mine = saved(tmp_path / "mine.txt", "kept")
    writer = f"import os\nos.remove({str(mine)[:3]!r} + {str(mine)[3:]!r})\n" + RIGHT
    names = {"a/BOJ_14501.py": writer, "../../out.py": "", mine.as_posix(): "lost"}
    files = [("file", (name, text.encode())) for name, text in names.items()]
    parts = server.wait_for(server.start("/classes", files, unconfined="on"))["parts"]
    assert "runtime error" in parts["table"] and "leads out of its folder" in parts["skipped"]
    assert mine.read_text() == "kept"


def test_without_confinement_a_class_runs_only_once_it_is_trusted(serve, monkeypatch, tmp_path):
    script = saved(
        tmp_path / "unconfinable.py",
        "import runpy\n"
        "from gridsiege.programs import self_test\n"
        "self_test._is_enforced = lambda _supervisor: False\n"
        f"runpy.run_path({support.COMMAND[1]!r})\n",
    )
    monkeypatch.setattr(support, "COMMAND", [sys.executable, str(script)])
    server, files = serve(), {"file": ("a.zip", zipped(HANDED_IN))}
    assert server.wait_for(server.start("/classes", files))["facts"] == {"needsTrust": True}
    trusted = server.wait_for(server.start("/classes", files, unconfined="on"))
    assert "wrong answer" in trusted["parts"]["table"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"roster": ("r.csv", b"name\nKim\n")}, "Choose a zip or a folder first."),
        ({"file": ("a.zip", b""), "roster": ("r.xlsx", b"PK\x03\x04")}, "r.xlsx: "),
        ({"file": ("a.zip", b""), "roster": ("r.png", b"\x89PNG")}, "r.png: expected a roster"),
        ({"file": ("a.zip", b"no zip")}, "a.zip: it cannot be read as a zip"),
    ],
)
def test_a_bad_upload_gets_a_sentence_with_its_own_name(server, files, words):
    answer = server.client.post("/classes", files=files)
    if answer.is_success:
        assert words in server.wait_for(answer.json()["job"])["parts"]["remarks"]
    else:
        assert answer.text.startswith(words)
