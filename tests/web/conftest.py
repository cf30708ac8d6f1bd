from itertools import product

import pytest
from playwright.sync_api import expect
from served import MOST_SECONDS, Keyboard, Mouse, Server

PHONE, LAPTOP = (390, 740), (1366, 640)
ALWAYS = ("ko", PHONE, Mouse), ("en", LAPTOP, Keyboard)
"""Between them they have each language, each screen and each hand."""


@pytest.fixture
def serve(short_list):
    """Starts a server, which must end cleanly and say nothing of a fault."""
    servers = []

    def started(*arguments, **environment):
        servers.append(Server("--no-browser", "--port", "0", *arguments, **environment))
        return servers[-1]

    yield started
    for server in servers:
        if server.process.returncode is None:
            status, errors = server.interrupt()
            assert status == 0 and len(errors.splitlines()) == 1, errors


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def visit(browser):
    """Opens a server's page in a new tab. A script error, a dialog, a breach of the page's policy
    or a request to anywhere else fails the test."""
    expect.set_options(timeout=60_000)
    trouble, context = [], browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(MOST_SECONDS * 1000)

    def opened(server, language="en", screen=LAPTOP, hand=Mouse):
        page = context.new_page()
        page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
        for event in "pageerror", "dialog":
            page.on(event, lambda happened: trouble.append(happened))
        page.on("console", lambda one: "Failed to load" in one.text or trouble.append(one.text))
        page.on("request", lambda one: server.origin in one.url or trouble.append(one.url))
        page.goto(server.address)
        return hand(page, language)

    yield opened
    context.close()
    assert not trouble


@pytest.fixture(
    params=[
        pytest.param(way, marks=() if way in ALWAYS else pytest.mark.thorough)
        for way in product(("ko", "en"), (PHONE, LAPTOP), (Mouse, Keyboard))
    ],
    ids=lambda way: f"{way[0]}-{way[1][0]}-{way[2].__name__.lower()}",
)
def anyone(request, serve, visit):
    """A user in each language, at each screen, with each hand."""
    language, screen, hand = request.param
    return visit(serve("--lang", language), language, screen, hand)


@pytest.fixture
def user(server, visit):
    return visit(server)
