"""Each flow of the chat and the desk, on a desktop and a phone. They share a file so that they share the servers."""

import re
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from saywhy import Explainer, examples
from saywhy.web.links import LinkMinter
from saywhy.web.storage.store import Store


@pytest.fixture
def link(owner):
    return owner.post("links", json={"reference": uuid.uuid4().hex[:8], "date": "2025-03-04"}).raise_for_status().json()


@pytest.fixture
def holder(page, link):
    page.goto(link["url"])
    expect(heading(page)).to_have_text("Your application Declined")
    return page


@pytest.fixture
def sign_in(page, deployment):
    def sign_in(path=""):
        page.goto(deployment.address + path)
        page.get_by_label("Owner's token").fill(f"{deployment.token} ")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()

    return sign_in


def heading(page):
    return page.get_by_role("heading", level=1)


def press(within, name, role="button"):
    """By keyboard."""
    within.get_by_role(role, name=name).press("Enter")


def ask(page, text):
    answers = page.locator(".answer")
    before = answers.count()
    page.get_by_label("Your question").fill(text)
    page.keyboard.press("Enter")
    expect(answers).to_have_count(before + 1)
    return answers.last


def open_values(page):
    if page.locator("#values").is_hidden():
        page.locator("#values-card summary").press("Enter")
    return page.locator("#values-card")


def stored_turns(owner, link):
    return owner.get(f"conversations/{link['conversation']}").json()["turns"]


def test_the_holder_reads_the_decision_asks_and_gets_the_letter(holder, owner, link, audit):
    expect(holder.locator("#issued")).to_have_text(f"4 March 2025 · Reference {link['reference']}")
    expect(holder.get_by_label("Your question")).to_be_in_viewport(ratio=1)
    expect(holder.locator("#owner-bar, #owner-links").locator("visible=true")).to_have_count(0)
    expect(ask(holder, "plot my income").get_by_role("img")).to_have_accessible_name(re.compile(r"by income.*\$42,000"))
    markup = '<b>why</b> <img src="x" onerror="document.title=1"> &amp;'
    ask(holder, markup)
    written = ask(holder, "put that in writing")
    expect(written.get_by_role("heading", name="The main reasons")).to_be_visible()
    expect(written).to_contain_text("4 March 2025")
    holder.reload()
    expect(holder.locator(".asked").nth(1)).to_have_text(f"You asked: {markup}")
    expect(holder.get_by_role("log")).to_contain_text(stored_turns(owner, link)[0]["answer"]["text"])
    holder.get_by_label("File type").select_option("Text")
    with holder.expect_download() as download:
        press(holder, "Download the letter")
    letter = download.value.path().read_text(encoding="utf-8")
    reasons = holder.locator("#summary li").all_inner_texts()
    assert len(reasons) > 1 and all(each in letter for each in reasons)
    audit()


def test_a_double_tap_asks_once_however_fast_the_answer_comes(holder, owner, link):
    buttons = holder.get_by_role("group", name="Suggested questions").get_by_role("button")
    question = buttons.first.inner_text()
    buttons.first.dblclick()
    expect(holder.locator(".answer")).to_be_visible()
    second = buttons.first.inner_text()
    buttons.first.press("Enter")
    expect(holder.locator(".answer")).to_have_count(2)
    expect(buttons.first).to_be_focused()
    assert [turn["question"] for turn in stored_turns(owner, link)] == [question, second]


def test_several_values_are_tried_at_once_and_cleared_for_good(holder, owner, link, audit):
    card = open_values(holder)
    for name, value in (("Loan amount", "9000"), ("Age", "900")):
        press(card, f"Change {name}")
        holder.keyboard.type(value)
    holder.keyboard.press("Enter")
    expect(card.get_by_role("alert")).to_contain_text("900")
    audit()
    card.get_by_label("Age (years)").fill("40")
    card.get_by_role("button", name="Try these").click()
    expect(card.locator("#values-result")).to_contain_text(
        "With these values it would be: Approved (chance of repayment: "
    )
    expect(card.locator("#values-result")).to_be_in_viewport()
    assert stored_turns(owner, link)[-1]["answer"]["changes"] == {"loan_amount": 9000, "age": 40}
    expect(heading(holder)).to_contain_text("Declined")

    holder.reload()
    expect(heading(holder)).to_be_visible()
    amount = open_values(holder).get_by_role("button", name="Change Loan amount")
    expect(amount).to_contain_text("$9,000 instead of $16,000")
    press(card, "Clear the what-if")
    expect(amount).not_to_contain_text("$9,000")
    holder.reload()
    expect(holder.locator("#values")).to_contain_text("$16,000")
    expect(holder.locator("#values")).not_to_contain_text("$9,000")


def test_the_tab_key_reaches_the_values_and_the_question(holder, link):
    keyboard, income = holder.keyboard, holder.get_by_role("button", name="Change Income")
    for _ in range(2):  # the skip link, and the heading of the values
        keyboard.press("Tab")
    for key in ("Enter",) * holder.locator("#values").is_hidden() + ("Tab", "Enter", "Escape", "Enter"):
        keyboard.press(key)
    keyboard.type("70000\n")
    expect(income).to_contain_text("$70,000")
    expect(income).to_be_focused()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        keyboard.press(key)
    keyboard.type("why?\n")
    expect(income).not_to_contain_text("$70,000")
    assert holder.url == link["url"]


def test_a_correction_and_a_request_for_review_reach_the_desk_and_get_a_reply(holder, link, sign_in, audit):
    card = open_values(holder)
    press(card, "Change Credit score")
    holder.keyboard.type("760")
    card.get_by_label("The record is wrong").press("Space")
    press(card, "Correct")
    expect(holder.locator("#supposed")).to_contain_text("With the correction, it would be: Approved")
    expect(holder).to_have_title("Your application: Declined")
    press(ask(holder, "I want to appeal"), "Ask for a review")
    expect(holder.get_by_role("dialog")).to_contain_text("Credit score: 760, not 665")
    holder.get_by_label("What should they know?").fill("<i>It is out of date.</i>")
    audit()
    press(holder, "Send the request")
    expect(holder.locator("#reviews")).to_contain_text("Your request for a review reached Example Bank")
    expect(holder.locator("#reviews")).to_be_in_viewport()

    sign_in("desk")
    request = holder.get_by_role("listitem").filter(has_text=link["reference"])
    expect(request).to_contain_text("<i>It is out of date.</i>Their corrections:Credit score: 760, not 665")
    audit()
    request.get_by_label("Reply").fill("We will look again.")
    holder.keyboard.press("Enter")
    expect(request).to_have_count(0)
    holder.goto(link["url"])
    expect(holder.locator("#reviews")).to_contain_text("We will look again.")


def test_the_owner_finds_reads_revokes_and_deletes_a_link(page, link, owner, deployment, sign_in, audit):
    route = f"conversations/{link['conversation']}/messages"
    owner.post(route, json={"text": "why?"}, headers={"Authorization": f"Bearer {link['token']}"})
    sign_in("desk#conversations")
    page.get_by_label("Reference, name, case or link").fill(link["reference"])
    page.keyboard.press("Enter")
    expect(page.locator("#conversations-said")).to_have_text("1 conversation.")
    audit()
    press(page, "Read", "link")
    expect(page.locator(".asked")).to_contain_text("Asked by the person")
    expect(page.get_by_label("Your question")).to_be_hidden()
    audit()
    press(page, "Revoke")
    expect(page.locator("#about-link")).to_contain_text("revoked")
    press(page, "Delete")
    expect(heading(page)).to_have_text("Desk")
    assert owner.get(f"conversations/{link['conversation']}").status_code == 404
    page.goto(f"{deployment.address}#conversation={link['conversation']}")
    expect(page.get_by_role("alert")).to_contain_text("There is no such conversation.")
    press(page, "Sign out")
    expect(page.get_by_label("Owner's token")).to_be_visible()


def test_the_link_on_offer_is_for_the_case_and_audience_on_show(page, sign_in, audit):
    sign_in("desk#cases")
    page.get_by_label("Id, row or name").fill("7")
    page.keyboard.press("Enter")
    press(page, "Ask about case 7", "link")
    press(page, "Make a link to this case")
    expect(page.get_by_label("Link to case 7, for the audience “layperson”")).to_be_focused()
    ask(page, "explain row 250")
    expect(page.locator("#link-made")).to_be_hidden()
    page.get_by_role("combobox", name="Audience").select_option("analyst")
    press(page, "Open")
    expect(page.locator(".answer")).to_have_count(2)
    if page.viewport_size["width"] > 1000:
        assert page.locator(".table").evaluate_all("all => all.map(each => each.scrollWidth - each.clientWidth)") == [
            0,
            0,
        ]
    audit()
    values = page.locator("#values .value").all_text_contents()
    press(page, "Make a link to this case")
    page.goto(page.get_by_label("Link to case 250, for the audience “analyst”").input_value())
    expect(page.locator("#owner-bar")).to_be_hidden()
    expect(page.locator("#values .value")).to_have_text(values)


def test_an_unhelpful_answer_is_taught_at_the_desk(holder, link, sign_in, audit):
    word = "zorbat" if holder.viewport_size["width"] > 1000 else "quimble"
    answer = ask(holder, f"did my {word} count?")
    press(answer, "This didn't help")
    expect(answer).to_contain_text("Thank you.")
    sign_in("desk#questions")
    missed = holder.locator("#questions-list > li").filter(has_text=word)
    missed.get_by_text("Teach it").press("Enter")
    missed.get_by_label("Their word").fill(word)
    missed.get_by_label("Means this input").select_option("Savings")
    audit()
    press(missed, "Teach the synonym")
    expect(holder.locator("#questions-said")).to_contain_text("Your savings ($2,500)")
    holder.goto(link["url"])
    expect(holder.locator(".answer")).to_have_count(1)
    expect(ask(holder, f"what if my {word} were 9000?")).to_contain_text("savings were $9,000")


def test_a_held_letters_link_shows_its_result_once_the_owner_releases_it(page, owner, loan, sign_in, audit):
    link = owner.post("links", json={"case": loan._project.usual_case | {"decision": "approved"}}).json()
    page.goto(link["url"])
    expect(heading(page)).to_have_text("Your application Being checked")
    expect(page.get_by_label("Your question")).to_be_hidden()
    expect(page.locator("body")).not_to_contain_text(re.compile("declined", re.IGNORECASE))
    audit()
    sign_in(f"#conversation={link['conversation']}")
    page.get_by_label("Reviewed by").fill("A. Reviewer")
    page.get_by_label("Finding").fill("The file was out of date.")
    page.keyboard.press("Enter")
    expect(page.locator("#hold")).to_contain_text("Released by A. Reviewer")
    page.goto(link["url"])
    expect(heading(page)).to_have_text("Your application Declined")


@pytest.fixture(scope="module")
def stricter():
    model, reference = examples.build("loan")
    profile = Explainer.load("loan")._project.profile.model_dump(exclude_defaults=True)
    for outcome in (each for each in profile["outcomes"].values() if "threshold" in each):
        outcome["threshold"] = 0.9
    return Explainer(model, reference, profile)


def test_after_the_cut_off_is_lowered_the_page_says_so_and_offers_a_person(page, deployment, stricter, audit):
    with closing(Store(deployment.store)) as store:
        link, _ = LinkMinter(stricter._answerer, store, deployment.address).mint(
            stricter._project.usual_case | {"loan_amount": 9000}
        )
    page.goto(link.url)
    expect(heading(page)).to_have_text("Your application Declined")
    expect(page.locator("#notices")).to_contain_text("would get a different result today")
    expect(page.get_by_role("button", name="Ask for a review")).to_be_visible()
    expect(ask(page, "was I approved?")).to_contain_text("approval needs 90%")
    audit()


def test_every_dead_end_names_the_sender(page, owner, link, deployment, audit):
    contact = page.locator("#entry").get_by_text("To reach a person at Example Bank: reviews@example.org")
    owner.delete(f"conversations/{link['conversation']}")
    ends = {link["url"][:-4]: "isn't valid", link["url"]: "has been deleted"}
    for address, cause in ends.items():
        page.goto(address)
        expect(page.locator("#entry")).to_contain_text(cause)
        expect(contact).to_be_visible()
    page.goto(deployment.address)
    page.get_by_label("Owner's token").fill("a-guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That token isn't valid.")
    expect(contact).to_be_visible()
    audit()


def test_a_failure_is_shown_and_trying_again_asks_once(holder, owner, link):
    holder.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    holder.route("**/messages/1/pictures/*", lambda route: route.abort(), times=1)
    holder.get_by_label("Your question").fill("plot my savings")
    holder.keyboard.press("Enter")
    expect(holder.locator("#problem")).to_contain_text("The server can't be reached.")
    expect(holder.locator("#problem")).to_be_in_viewport()
    expect(holder.get_by_label("Your question")).to_have_value("plot my savings")
    holder.keyboard.press("Enter")
    press(holder.locator(".answer"), "Try again")
    expect(holder.locator(".answer").get_by_role("img")).to_be_visible()
    assert len(stored_turns(owner, link)) == 1


def test_both_workers_answer_one_conversation_and_lose_nothing(deployment, owner, link):
    route, headers = f"conversations/{link['conversation']}/messages", {"Authorization": f"Bearer {link['token']}"}
    messages = [{"changes": {"savings": 3000 + number // 2}, "key": str(number // 2)} for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda message: owner.post(route, json=message, headers=headers), messages))
    assert {each.headers["X-Worker"] for each in replies} == set(deployment.workers)
    assert [each.json()["answer"]["changes"] for each in replies] == [each["changes"] for each in messages]
    assert len(stored_turns(owner, link)) == 8
    assert owner.get("session", headers={"Authorization": ""}).status_code == 401
    assert owner.get(deployment.address.rstrip("/")).headers["Location"] == deployment.address


def test_a_conversation_goes_on_when_a_worker_dies(deployment, owner, link):
    """This comes last, since the worker stays dead."""
    route = f"conversations/{link['conversation']}/messages"
    first = owner.post(route, json={"corrections": {"savings": 9000}})
    (worker := deployment.workers[first.headers["X-Worker"]]).send_signal(signal.SIGKILL)
    worker.wait()
    for _ in range(2):
        assert "$9,000" in owner.post(route, json={"text": "what are my savings?"}).json()["answer"]["text"]
