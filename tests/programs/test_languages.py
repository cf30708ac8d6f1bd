"""What each language says of the judge's own version, and runs a program on."""

import shutil
import subprocess
import sys

import pytest
from support import needs_cpp, needs_java, saved

from gridsiege.base.judges import BOJ, SWEA
from gridsiege.programs import build
from gridsiege.programs.languages import REGISTRY, language_named
from gridsiege.programs.limits import Limits
from gridsiege.programs.program import BuildError, Workshop
from gridsiege.programs.runner import Runner
from gridsiege.programs.source import Source
from gridsiege.programs.submission import for_judge

pytestmark = pytest.mark.usefixtures("short_list")


@pytest.fixture
def prepare(supervisor, tmp_path):
    def prepare(name, text, site=BOJ):
        shop = Workshop(supervisor, supervisor.new_folder(), site, 256)
        return build.prepare(saved(tmp_path / name, text), shop)

    return prepare


def run(program, supervisor, text=""):
    return Runner(program, supervisor).run(text, Limits(20, 256), True)


@pytest.mark.skipif(not shutil.which("pypy3"), reason="no PyPy")
def test_python_can_be_run_by_pypy(prepare, supervisor):
    text = (
        "import sys\n"
        "def depth(n): return n and depth(n - 1) + 1\n"
        "print(sys.implementation.name, depth(int(input())))\n"
        "sys.exit()\n"
    )
    done = run(prepare("a.py", text).at_judge_speed(), supervisor, "20000")
    assert (done.status, done.output.split()) == (0, ["pypy", "20000"])


NEWER_THAN_PYTHON_3_7 = [
    'print(f"{a["k"]}")',
    "print(f\"{'\\n'.join(a)}\")",
    'print(f"{a=}")',
    'print(f"""{a # why\n}""")',
    "print(b := 1)",
    "def f(b, /): pass",
    "def f(): return 1, *a",
    "for b in *a, *a: pass",
    "with (a as b, a as c): pass",
    "match a:\n    case 1: pass",
    "from math import lcm",
    "def f(b: list[int]): pass",
]
FINE_IN_PYTHON_3_7 = [
    "print(f\"#{a['k']:>{b}} {' '.join(a)}\\n\", rf'\\{a}', f'''{a['k']}''')",
    "def f():\n    b = [a for a in c]\n    global a",
    "match = (a, *a)",
]


@pytest.mark.parametrize("code", NEWER_THAN_PYTHON_3_7 + FINE_IN_PYTHON_3_7)
def test_python_is_held_to_the_judges_version_whichever_we_run_on(code):
    source = Source("a.py", "python", f"a = 1\n{code}\n")
    refusals = list(language_named("python").refusals_in_text(source, SWEA))
    expected = ["Line 2 needs a newer Python than SWEA's 3.7."]
    assert refusals == (expected if code in NEWER_THAN_PYTHON_3_7 else [])


@needs_java
@pytest.mark.parametrize(
    "text",
    [
        "class Main { static void main(String[] a) { System.out.print(7); } }",
        "class Main { protected static void main(String... a) { System.out.print(7); } }",
        "class Main { int n = 7; void main(String[] a) { System.out.print(n); } }",
        "class Main { public static void main() { System.out.print(7); } }",
        "List<Integer> all = Arrays.asList(7); void main() { System.out.print(all.get(0)); } //",
    ],
    ids=["not-public", "protected", "not-static", "no-arguments", "no-class"],
)
def test_a_main_that_only_java_25_starts_is_run_and_reported(prepare, supervisor, text):
    program = prepare("Main.java", text)
    assert run(program, supervisor).output == "7"
    ((said, judge_rejects),) = program.adaptations
    assert judge_rejects and "Java 15 does not start" in said
    copy = for_judge(program, BOJ).source
    assert not prepare(copy.name, copy.text).adaptations


@needs_java
@pytest.mark.parametrize(
    "text",
    [
        "interface Main { static void main(String[] a) {} }",
        "class Main { void main() {} public static void main(String a[]) { new Main().main(); } }",
    ],
    ids=["interface", "overloaded"],
)
def test_a_usual_main_is_left_alone(prepare, text):
    assert not prepare("Main.java", text).adaptations


@needs_cpp
def test_a_program_that_needs_cpp23_is_told_what_the_judge_has(prepare):
    text = (
        "#include <utility>\nenum class E { a };\nint main() { return std::to_underlying(E::a); }"
    )
    try:
        refusals = prepare("a.cpp", text, SWEA).refusals
    except BuildError as error:
        assert "belongs to C++23" in str(error)
        pytest.skip("this compiler has no C++23")
    assert refusals == ["It builds only as C++23, and SWEA has C++14."]


@needs_cpp
def test_a_compiler_without_a_cpp23_header_is_said_to_be_too_old(prepare):
    text = '#include <print>\nint main() { std::println("7"); }'
    try:
        (said,) = prepare("a.cpp", text, SWEA).refusals
    except BuildError as error:
        said = str(error).splitlines()[-1]
    assert "C++23" in said and "SWEA has C++14" in said


@pytest.mark.parametrize("name", REGISTRY)
def test_a_registered_language_has_a_grammar_and_one_way_to_try_fixes(name):
    language = language_named(name)
    assert not Source("", name, language.echo).tree.root_node.has_error
    assert [language.switching, language.host_of_sources].count(None) == 1


def test_a_python_check_imports_no_other_language():
    script = (
        "import sys; from gridsiege.programs import build, languages, self_test;"
        "languages.language_named('python'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "languages.python" in loaded
    assert "languages.java" not in loaded and "languages.cpp" not in loaded
