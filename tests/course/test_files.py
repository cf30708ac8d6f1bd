"""What is taken from folders and zips, and what is skipped."""

import struct
import zipfile
from itertools import count

import pytest
from support import gridsiege, needs_posix, right_program, saved, zipped

from gridsiege.base.errors import InputError
from gridsiege.course import archives
from gridsiege.course.files import Collection


def collected(folder, *paths):
    numbers = count()

    def new_folder():
        (made := folder / "scratch" / str(next(numbers))).mkdir(parents=True)
        return made

    found = Collection(new_folder, any_language=False)
    found.add([str(path) for path in paths])
    return [one.parts[-1] for one in found.entries.values()], list(found.skipped.values())


def in_zip(folder, data):
    (folder / "a.zip").write_bytes(data)
    return collected(folder, folder / "a.zip")


@pytest.mark.parametrize("name", ["../a.py", "a\\..\\..\\..\\a.py", "/a.py", "C:a.py"])
def test_an_entry_that_leads_out_is_skipped_alone(tmp_path, name):
    sources, (skipped,) = in_zip(tmp_path, zipped({name: "", "b.py": ""}))
    assert sources == ["b.py"] and "leads out" in skipped.reason
    assert {path.name for path in tmp_path.rglob("*.*")} == {"a.zip", "b.py"}


def test_odd_names_are_unpacked(tmp_path):
    names = "a", "a/b.py", "A/b.py", "가" * 200 + ".py", "c?.py"
    sources, skipped = in_zip(tmp_path, zipped(dict.fromkeys(names, "")))
    assert sources == ["b.py", "b.py", *names[3:]] and not skipped


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_entry_is_skipped_alone(tmp_path, method):
    data = bytearray(zipped({"a.py": str(list(range(999))), "b.py": ""}, method))
    data[45:65] = b"\xff" * 20
    sources, (skipped,) = in_zip(tmp_path, data)
    assert sources == ["b.py"] and "cannot be unpacked" in skipped.reason


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
@pytest.mark.parametrize(("size", "stated", "is_taken"), [(1 << 23, 9, False), (9, 1 << 30, True)])
def test_the_stated_size_is_not_trusted(tmp_path, method, size, stated, is_taken):
    data = bytearray(zipped({"a.py": "1" * size, "b.py": ""}, method))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, stated)
    sources, skipped = in_zip(tmp_path, data)
    assert ("a.py" in sources, len(skipped)) == (is_taken, 1 - is_taken)


@pytest.mark.parametrize("allowance", [{"entries": 1}, {"size": 4}])
def test_a_zip_past_its_allowance_is_refused(tmp_path, allowance):
    (path := tmp_path / "a.zip").write_bytes(zipped({"a.py": "123", "b.py": "45"}))
    with pytest.raises(InputError, match="more than"):
        archives.unpack(path, tmp_path, lambda _path: 99, archives.Allowance(**allowance), 1)


def test_a_large_source_is_skipped_by_its_size(tmp_path):
    large = "data = [" + "1," * (1 << 20) + "]"
    for sources, (skipped,) in (
        in_zip(tmp_path, zipped({"data.py": large, "a.py": ""}, zipfile.ZIP_DEFLATED)),
        collected(tmp_path, saved(tmp_path / "f" / "data.py", large), saved(tmp_path / "a.py", "")),
    ):
        assert (sources, skipped.kind) == (["a.py"], "too-large")
    with pytest.raises(InputError, match="data.py: it is larger than 1 MB"):
        collected(tmp_path, tmp_path / "f" / "data.py")


@needs_posix("symbolic links without privileges")
def test_links_are_not_followed(tmp_path):
    private = saved(tmp_path / "home" / "a.py", "")
    folder = saved(tmp_path / "class" / "b.py", "").parent
    (folder / "c.py").symlink_to(private)
    (folder / "d").symlink_to(private.parent)
    for paths, links in ([folder], 2), ([folder / "*.py"], 1):
        sources, skipped = collected(tmp_path, *paths)
        assert sources == ["b.py"] and ["link" in one.reason for one in skipped] == [True] * links


@pytest.mark.parametrize("words", [["."], ["--all", "."], ["*.py"], ["a.problem.py", "b17135.py"]])
@pytest.mark.usefixtures("short_list")
def test_a_problem_file_runs_only_as_the_problem(tmp_path, words):
    saved(tmp_path / "a.problem.py", "# BOJ 17135\nopen('ran', 'w')")
    saved(tmp_path / "b17135.py", right_program("castle", ".py"))
    done = gridsiege("check", *words, "--budget", "0.1", cwd=tmp_path)
    assert done.returncode == 0 and "it is a problem file" in done.stdout
    assert not (tmp_path / "ran").exists()
