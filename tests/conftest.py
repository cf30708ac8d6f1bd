import pytest
import support
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def short_list(monkeypatch):
    """`support.gridsiege` and `support.check` then run tests/short_list.py."""
    script = str(support.ROOT / "tests" / "short_list.py")
    monkeypatch.setattr(support, "COMMAND", [support.COMMAND[0], script])


@pytest.fixture(scope="module")
def browser():
    if not support.CHROMIUM:
        pytest.skip("no Chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=support.CHROMIUM)


@pytest.fixture
def open_page(browser):
    """Fails the test on any console message, script error or request."""
    trouble = []

    def opened(path, **options):
        page = browser.new_page(**options)
        for event in "console", "pageerror", "dialog":
            page.on(event, lambda happened: trouble.append(happened))
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request))
        page.goto(path.as_uri())
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not trouble
