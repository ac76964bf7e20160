"""Chromium, and two workers on PostgreSQL behind nginx, under a path prefix."""

from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import needs
import pytest
import servers
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

TOKEN = "the-owner's-own-token"
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 900}},
    "phone": {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True},
}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def deployment(tmp_path_factory):
    with ExitStack() as running:
        store, port = servers.new_database(running.enter_context(servers.postgresql_cluster())), servers.free_port()
        address = f"http://127.0.0.1:{port}/loans/why/"
        arguments = ("loan", "--store", store, "--url", address)
        processes = [running.enter_context(servers.starting(*arguments, token=TOKEN)) for _ in range(2)]
        workers = list(map(servers.address_of, processes))
        running.enter_context(servers.proxy(tmp_path_factory.mktemp("nginx"), port, "/loans/why/", workers))
        yield SimpleNamespace(
            address=address, store=store, token=TOKEN, workers=dict(zip(workers, processes, strict=True))
        )


@pytest.fixture(scope="session")
def owner(deployment):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with httpx.Client(base_url=f"{deployment.address}api/v1/", headers=headers, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    chromium = needs.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(params=SCREENS)
def page(request, browser, deployment):
    """Any test fails if its page throws, breaks its security policy, or leaves the prefix."""
    faults, address = [], deployment.address
    with browser.new_context(**SCREENS[request.param], reduced_motion="reduce") as context:
        context.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page = context.new_page()
        page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda question: question.accept())
        yield page
    assert faults == []


@pytest.fixture
def audit(page):
    """Fails if axe finds a violation on the page as it stands, or if the page is wider than the screen."""

    def audit():
        found = Axe().run(page).response["violations"]
        assert [(each["id"], [node["target"] for node in each["nodes"]]) for each in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return audit
