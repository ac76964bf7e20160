"""The page in Chromium, against a real `saywhy serve`."""

import os
import re
import subprocess
import sys

import httpx
import needs
import pytest
from playwright.sync_api import expect, sync_playwright

TOKEN = "the-owner's-own-token"
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    store = tmp_path_factory.mktemp("page") / "store.db"
    command = [sys.executable, "-m", "saywhy", "serve", "loan", "--port", "0", "--store", store]
    environment = {name: value for name, value in os.environ.items() if name != "SAYWHY_URL"} | {"SAYWHY_TOKEN": TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def owner(address):
    with httpx.Client(
        base_url=f"{address}api/v1/", headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False, timeout=60
    ) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    chromium = needs.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def page(browser, address):
    """Any test fails if its page throws, breaks its security policy, or turns to another host."""
    faults = []
    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        context.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page = context.new_page()
        page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent.url))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


@pytest.fixture
def link(owner):
    return owner.post("links", json={}).raise_for_status().json()


@pytest.fixture
def holder(page, link):
    page.goto(link["url"])
    expect(page.get_by_role("heading", level=1)).to_have_text("Your application Declined")
    return page


def ask(page, text):
    answers = page.locator(".answer")
    before = answers.count()
    page.get_by_label("Your question").fill(text)
    page.keyboard.press("Enter")
    expect(answers).to_have_count(before + 1)
    return answers.last


def stored_turns(owner, link):
    return owner.get(f"conversations/{link['conversation']}").json()["turns"]


def sign_in(page, token):
    page.get_by_label("Owner's token").fill(token)
    page.get_by_role("button", name="Sign in").click()


def test_an_answer_comes_with_a_described_picture_and_outlasts_a_reload(holder, owner, link):
    answer = ask(holder, "what about my income?")
    expect(answer.get_by_role("img")).to_have_accessible_name(re.compile(r"by income.*\$42,000"))
    holder.reload()
    (turn,) = stored_turns(owner, link)
    expect(holder.get_by_role("log")).to_contain_text(turn["answer"]["text"])


def test_a_suggested_question_is_asked_and_followed_by_others(holder, owner, link):
    buttons = holder.get_by_role("group", name="Suggested questions").get_by_role("button")
    question = buttons.first.inner_text()
    buttons.first.click()
    expect(holder.locator(".answer")).to_be_visible()
    (turn,) = stored_turns(owner, link)
    assert turn["question"] == question
    expect(buttons).to_have_text(turn["answer"]["follow_ups"])
    expect(buttons.first).to_be_focused()


def test_values_changed_in_place_add_up_to_one_what_if(holder, owner, link):
    amount = holder.get_by_role("button", name="Change Loan amount")
    amount.click()
    holder.get_by_label("Loan amount ($)").fill("9000")
    holder.get_by_role("button", name="Try").click()
    expect(amount).to_contain_text("$9,000 instead of $16,000")
    holder.get_by_role("button", name="Change Housing").click()
    holder.get_by_role("combobox", name="Housing").select_option("owning outright")
    holder.get_by_role("button", name="Try").click()
    expect(holder.locator(".answer").nth(1)).to_contain_text("approved")
    assert stored_turns(owner, link)[-1]["answer"]["changes"] == {"loan_amount": 9000, "housing": "own"}
    expect(holder.get_by_role("heading", level=1)).to_contain_text("Declined")
    holder.get_by_role("button", name="Clear the what-if").click()
    expect(amount).not_to_contain_text("$9,000")


def test_the_keyboard_is_enough(holder, link):
    keyboard, income = holder.keyboard, holder.get_by_role("button", name="Change Income")
    for _ in range(3):  # the skip link, the heading of the values, and the first value
        keyboard.press("Tab")
    expect(income).to_be_focused()
    for key in ("Enter", "Escape", "Enter"):
        keyboard.press(key)
    keyboard.type("70000\n")
    expect(income).to_contain_text("$70,000")
    expect(income).to_be_focused()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        keyboard.press(key)
    keyboard.type("how can I appeal?\n")
    expect(holder.locator(".answer").nth(1)).to_contain_text("reviews@example.org")
    assert holder.url == link["url"]


def test_the_letter_downloads(holder):
    holder.get_by_label("File type").select_option("Text")
    with holder.expect_download() as download:
        holder.get_by_role("button", name="Download the letter").click()
    assert download.value.suggested_filename == "letter.txt"
    letter = download.value.path().read_text(encoding="utf-8")
    assert "Example Bank" in letter and "$16,000" in letter


def test_typed_markup_stays_text(holder):
    markup = '<b>why</b> <img src="x" onerror="document.title=1"> &amp;'
    ask(holder, markup)
    expect(holder.locator(".asked")).to_have_text(f"You asked: {markup}")
    holder.reload()
    expect(holder.locator(".asked")).to_have_text(f"You asked: {markup}")
    expect(holder.locator("#log b, #log img[src=x]")).to_have_count(0)


def test_a_link_holder_has_no_owners_controls_and_no_other_case(holder):
    for control in (holder.get_by_label("Row"), holder.get_by_text("Owner's tools"), holder.get_by_label("token")):
        expect(control).to_be_hidden()
    values = holder.locator("#values").text_content()
    ask(holder, "show me row 5")
    assert holder.locator("#values").text_content() == values


def test_a_link_that_was_cut_short_says_so(page, link):
    page.goto(link["url"][:-4])
    expect(page.get_by_role("alert")).to_have_text("This link isn't valid. Check that all of it was copied.")
    expect(page.get_by_label("Your question")).to_be_hidden()


def test_a_question_that_fails_to_send_is_given_back(holder):
    holder.route("**/messages", lambda route: route.abort())
    holder.get_by_label("Your question").fill("why?")
    holder.keyboard.press("Enter")
    expect(holder.locator("#problem")).to_contain_text("The server can't be reached.")
    expect(holder.get_by_label("Your question")).to_have_value("why?")
    expect(holder.locator(".turn")).to_have_count(0)


def test_on_a_phone_the_question_box_is_in_view_and_nothing_is_too_wide(page, owner):
    page.set_viewport_size(PHONE)
    page.goto(owner.post("links", json={"audience": "analyst"}).json()["url"])
    expect(page.locator("#summary-picture img")).to_be_visible()
    expect(page.get_by_label("Your question")).to_be_in_viewport(ratio=1)
    expect(ask(page, "which factors mattered most?")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_owner_signs_in_chooses_a_case_and_links_to_it(page, address):
    page.goto(address)
    sign_in(page, "a-guess")
    expect(page.get_by_role("alert")).to_have_text("That token isn't valid.")
    sign_in(page, TOKEN)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your application Declined")
    page.get_by_label("Row").fill("7")
    page.get_by_role("combobox", name="Audience").select_option("expert")
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("This application")
    expect(page.locator("#values")).not_to_contain_text("$42,000")
    values = page.locator("#values").text_content()
    page.get_by_text("Owner's tools").click()
    page.get_by_role("button", name="Make a link to this case").click()
    made = page.get_by_label("Anyone with this link")
    expect(made).to_be_focused()
    page.goto(made.input_value())
    expect(page.get_by_text("Owner's tools")).to_be_hidden()
    expect(page.locator("#values")).to_have_text(values)
