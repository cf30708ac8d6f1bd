import pytest
from openpyxl import Workbook
from support import saved

from gridsiege.base.errors import InputError
from gridsiege.course.roster import read_roster

EXPECTED = [("김민수", "20230003"), ("이영희", "20230005")]


def read(path):
    return [(student.name, student.id) for student in read_roster(str(path))]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("학번,이름\r\n20230003,김민수\r\n20230005,이영희\r\n", "cp949"),
        ("번호,성명,학번,비고\n1,김민수,20230003,\n2,이영희,20230005,반장\n", "utf-8-sig"),
        ("이름\t학번\n김민수\t20230003\n이영희\t20230005\n", "utf-16"),
        (
            '3반 명단;;\n;;\nName;Student ID;\n김민수 ;="20230003";\n이영희;20230005.0;\n합계;2;',
            "utf-8",
        ),
        ("성,이름,학번\n김,민수,20230003\n이,영희,20230005\n", "utf-8"),
        ("20230003,김민수\n\n20230005,이영희\n20230005,이영희", "utf-8"),
        ("20230003 김민수\n20230005 이영희\n", "utf-8"),
    ],
    ids=["excel", "more columns", "unicode text", "title and total", "surname", "bare", "typed"],
)
def test_forms(tmp_path, text, encoding):
    assert read(saved(tmp_path / "a.csv", text, encoding)) == EXPECTED


def test_names_alone(tmp_path):
    assert read(saved(tmp_path / "a.txt", "김민수\n김민수\n")) == [("김민수", "")] * 2


def test_a_marked_name_is_no_remark(tmp_path):
    text = "# 3반 명단\n*김민수\n이영희\n* 표는 반장\n"
    assert read(saved(tmp_path / "a.txt", text)) == [("*김민수", ""), ("이영희", "")]


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in (
        ["명단"],
        [],
        [None, "학번", "이름"],
        *([None, int(id), name] for name, id in EXPECTED),
    ):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "expected a list of names"),
        ("학번,이름\n1,김민수\n2,\n", "line 3: expected a name"),
        ("학번,이름\n2.02E+07,김민수\n", "line 2: Excel has shortened"),
        ("학번,이름\n2023,김민수\n2023,이영희\n", "line 3: the ID “2023” is also on line 2"),
        ("학번,이름\n#N/A,김민수\n2023,이영희\n", "line 2: .* Excel's error “#N/A”"),
        ("이름\n김민수\n#REF!\n", "line 3: expected a name"),
        ("김민수,서울\n이영희,부산\n", "line 1: expected a row of headings"),
        ("PK\x03\x04", "cannot be read as a workbook"),
        ("김민수\n" * 10_001, "10,000 rows"),
    ],
    ids=lambda text: text[:9].encode("unicode_escape").decode(),
)
def test_refusals(tmp_path, text, said):
    with pytest.raises(InputError, match=f"a.csv.*{said}"):
        read(saved(tmp_path / "a.csv", text))
