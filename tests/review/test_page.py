"""The review page, in the real browser, and what its server refuses."""

import contextlib
import dataclasses
import http.client
import json
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from olhos import OlhosError
from olhos.capture.launch import find_browser
from olhos.check.judging import unread_in
from olhos.review.server import ReviewServer
from olhos.store.last_run import LastRun


@pytest.fixture
def server(project):
    with ReviewServer(project.review()) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_browser()) as browser:
        yield browser


@pytest.fixture
def tab(chromium, server):
    tab, errors = chromium.new_page(), []
    tab.on("pageerror", errors.append)
    tab.goto(server.url)
    yield tab
    tab.close()
    assert errors == []


def states(project):
    return [screen.state for screen in project.review().pending().screens]


def test_keys_approve_reject_and_undo(tab, project, committed):
    before = committed()

    def press(key, headline):
        expect(tab.locator("#actions")).not_to_have_class("resting")
        tab.keyboard.press(key)
        expect(tab.locator("h1")).to_have_text(headline)

    press("3", "2 changes to review on 2 screens")
    expect(tab.locator("#legend")).to_contain_text("pixels changed")
    press("r", "1 change to review on 2 screens")
    expect(tab.locator("#subject h2")).to_have_text("colour #06c → #c30")
    press("a", "Nothing to review; 1 screen approved; 1 screen rejected")
    assert (states(project), committed() != before) == (["rejected", "approved"], True)
    press("u", "1 change to review on 2 screens")
    assert committed() == before
    tab.reload()
    expect(tab.locator("#index .sign").first).to_have_attribute("title", "Rejected")
    tab.click("text=Reopen")
    expect(tab.locator("h1")).to_have_text("2 changes to review on 2 screens")


def test_typing_a_search_decides_nothing(tab, project):
    tab.keyboard.type("/cart")
    assert (tab.input_value("#search"), states(project)) == ("cart", ["pending", "pending"])


def test_a_page_left_open_approves_no_later_capture(tab, project, shots, committed):
    before = committed()
    project.drift(dataclasses.replace(shots["flawed"], target="cart"))
    tab.keyboard.press("a")
    expect(tab.locator("#message")).to_contain_text("Reload this page")
    assert committed() == before


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_passes_the_audit(tab, shared_eyes, scheme):
    tab.emulate_media(color_scheme=scheme)
    assert shared_eyes.audit(tab, mask=[".stage", ".close-up"]).findings == ()


REFUSED = {
    "no key": {"path": "/decide"},
    "another key": {"path": "/another/decide"},
    "another site": {"Origin": "https://other.example"},
    "another local port": {"Origin": "http://127.0.0.1:1"},
    "a name that resolves here": {"Host": "other.example", "Origin": "http://other.example"},
    "a form": {"Content-Type": "text/plain"},
}


@pytest.mark.parametrize("change", REFUSED.values(), ids=REFUSED)
def test_only_the_page_itself_can_decide(server, project, change):
    def post(path=f"/{server.key}/decide", **headers):
        body = json.dumps({"id": project.review().pending().screens[0].id, "decision": "approved"})
        with contextlib.closing(http.client.HTTPConnection(*server.server_address)) as connection:
            connection.request("POST", path, body, {"Content-Type": "application/json", **headers})
            return connection.getresponse().status, states(project)[0]

    assert server.server_address[0] == "127.0.0.1"
    assert [post(**change), post()] == [(403, "pending"), (200, "approved")]


def test_a_port_in_use_is_named(server, project):
    with pytest.raises(OlhosError, match="Cannot listen on port"):
        ReviewServer(project.review(), server.server_address[1])


OWED = "so the Total comes out as $4"


@pytest.fixture
def unread(project, shots):
    """One sentence with proposals and one with none, as a run leaves them."""
    screen = dataclasses.replace(shots["cart"][1], path=None)
    result = project.verify(screen, [OWED, "the weather forecast promises sunshine"], name="test_cart")
    LastRun(project.home).set_unread(unread_in(result, "test_cart"))
    return result.results[0].proposals


def test_an_unread_sentence_is_pending_and_never_approved_by_itself(project, unread):
    review = project.review()
    sentence, other = review.pending().sentences
    assert (sentence.sentence, sentence.proposals[0], other.proposals) == (OWED, unread[0].sentence, ())
    assert review.pending().summary.endswith("; 2 unread sentences")
    with pytest.raises(OlhosError, match="pick a proposal"):
        review.approve([sentence.id])
    with pytest.raises(OlhosError, match="choose among those"):
        review.sentences.choose(sentence.id, [0])
    review.approve_all()
    assert (project.readings(), review.pending().ok) == ([], False)


def test_ticked_proposals_become_the_reading_and_undo_takes_it_back(unread, tab, project, shots):
    tab.locator("#index button", has_text=OWED).click()
    expect(tab.locator("#window .marks").last.locator(".frame")).to_have_count(len(unread[0].evidence))
    tab.keyboard.press("a")
    expect(tab.locator("#message")).to_contain_text("Tick the proposals")
    tab.keyboard.press("1")
    tab.keyboard.press("a")
    expect(tab.locator("h1")).to_contain_text("; 1 unread sentence")
    assert [(each.name, each.claim) for each in project.readings()] == [("test_cart", unread[0].claim)]
    assert project.verify(shots["cart"][1], OWED, name="test_cart").ok
    assert len(project.review().pending().sentences) == 1
    tab.keyboard.press("u")
    expect(tab.locator("h1")).to_contain_text("; 2 unread sentences")
    assert project.readings() == []


def test_a_double_click_is_one_decision(tab, project):
    button = tab.locator("#actions .approved")
    button.click()
    expect(tab.locator("h1")).to_contain_text("1 change to review")
    button.dispatch_event("click", {"detail": 2})
    tab.keyboard.press("r")
    expect(tab.locator("#message")).to_contain_text("Rejected")
    assert "approved" not in states(project)
