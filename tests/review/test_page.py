"""The review page, in the real browser."""

import dataclasses

import pytest
from playwright.sync_api import expect

from olhos import OlhosError
from olhos.check.judging import unread_in
from olhos.store.last_run import LastRun

THEME = "colour #06c → #c30"


def press(tab, key, message):
    """As a reviewer does, once the page has rested from the last decision and shows its pictures."""
    expect(tab.locator(".resting, #window .loading")).to_have_count(0)
    tab.evaluate("message.replaceChildren()")
    tab.keyboard.press(key)
    expect(tab.locator("#message")).to_contain_text(message)


def choose(tab, text):
    tab.locator("#index button", has_text=text).click()


def signs(tab, where="#index"):
    return [sign.get_attribute("title") for sign in tab.locator(f"{where} .sign").all()]


def test_keys_approve_reject_and_undo(tab, project, states, committed):
    before = committed()
    tab.keyboard.press("3")
    expect(tab.locator("#legend")).to_contain_text("pixels changed")
    press(tab, "r", "Rejected.")
    assert tab.inner_text("#subject h2") == THEME
    assert tab.inner_text("h1") == project.review().pending().headline
    press(tab, "a", "1 screen not saved, for a rejection. 1 screen saved.")
    assert tab.inner_text("h1") == "Nothing to review; 1 screen approved; 1 screen rejected"
    assert (states(), committed() != before) == (["rejected", "approved"], True)
    press(tab, "u", "Undone.")
    assert committed() == before
    tab.reload()
    assert signs(tab) == ["Rejected", "To review"]
    tab.keyboard.press("k")
    tab.click("text=Reopen")
    expect(tab.locator("h1")).to_have_text("2 changes to review on 2 screens")


SECOND_PRESSES = {
    "a click": "document.querySelector('#actions > :last-child').click()",
    "a key": "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'a', bubbles: true}))",
}


@pytest.mark.parametrize("again", SECOND_PRESSES.values(), ids=SECOND_PRESSES)
def test_a_second_press_does_not_fall_on_the_next_change(tab, states, again):
    """It comes as soon as the next change's pictures are in, however busy the machine is."""
    tab.evaluate(f"""() => new MutationObserver((_, observer) => {{
        observer.disconnect();
        document.querySelectorAll(".loading").forEach((image) => image.classList.remove("loading"));
        {again};
    }}).observe(subject, {{childList: true}})""")
    tab.click("#actions .approved")
    expect(tab.locator("#subject h2")).to_have_text(THEME)
    expect(tab.locator(".resting")).to_have_count(0)
    assert states() == ["pending", "pending"]


def test_an_older_tab_is_warned_and_brought_up_to_date(open_tab, committed):
    before, older, newer = committed(), open_tab(), open_tab()
    for tab in (older, newer):
        tab.keyboard.press("g")
    press(newer, "r", "Rejected.")
    press(older, "a", "Nothing was changed: cart was rejected elsewhere")
    assert (signs(older), committed()) == (["Rejected", "To review"], before)
    press(older, "a", "1 screen saved.")
    press(newer, "u", "Nothing was changed: cart was approved elsewhere")
    assert committed() != before


def test_an_approval_is_undone_after_a_run_that_passes(tab, project, shots, committed):
    before = committed()
    tab.keyboard.press("g")
    for _, after in (shots["cart"], shots["home"]):
        press(tab, "a", "1 screen saved.")
        assert project.drift(after)
    press(tab, "u", "Undone.")
    tab.reload()
    tab.keyboard.type("gk")
    tab.click("text=Reopen")
    expect(tab.locator("#message")).to_have_text("Reopened.")
    assert committed() == before


def test_a_later_run_is_neither_approved_nor_called_done(tab, project, shots, committed):
    before = committed()
    tab.keyboard.type("gj")
    press(tab, "a", "1 screen saved.")
    press(tab, "r", "Rejected.")
    project.drift(dataclasses.replace(shots["flawed"], target="cart"))
    press(tab, "u", "a later run has taken the place")
    assert tab.inner_text("h1") == project.review().pending().headline
    assert (signs(tab), "Reload" in tab.inner_text("#problems")) == (["Stale", "Approved"], True)
    press(tab, "a", "it is stale")
    press(tab, "u", "Undone.")  # the decision before the lost one
    assert committed() == before


def test_a_picked_screen_is_decided_alone_and_the_buttons_say_so(tab, states):
    def buttons():
        return [text.rstrip(" AR") for text in tab.locator("#actions > :is(.rejected, .approved)").all_inner_texts()]

    choose(tab, THEME)
    assert buttons() == ["Reject all 2", "Approve all 2"]
    tab.click("#rows .title >> text=home")
    assert buttons() == ["Reject this one", "Approve this one"]
    assert tab.inner_text("#scope [aria-pressed=true]") == "Only home"
    press(tab, "r", "Rejected.")
    assert states() == ["pending", "rejected"]
    tab.keyboard.press("Escape")
    assert buttons()[-1] == "Approve 1"
    press(tab, "a", "Approved.")
    assert (signs(tab), states()) == (["To review", "Partly approved"], ["pending", "rejected"])


def test_a_cause_shows_and_decides_what_waits_and_not_what_was_approved_before(project, open_tab, states):
    project.review().approve([project.review().pending().screens[0].id])
    tab = open_tab()
    assert (tab.inner_text("#subject h2"), tab.inner_text("#rows [aria-current] .title")) == (THEME, "home")
    press(tab, "r", "Rejected.")
    assert states() == ["approved", "rejected"]


def test_two_findings_of_one_cause_are_decided_apart(project, shots, open_tab):
    project.audit(shots["overlaps"])
    choose(tab := open_tab(), "overlap")
    tab.click("#rows >> text=Second item")
    assert tab.locator("#rows .rule code").count() == 2
    press(tab, "a", "Approved.")
    [left] = project.audit(shots["overlaps"]).findings
    assert "First item" in left.description


def test_one_key_says_that_a_change_varies(project, shots, open_tab):
    project.mark(shots["order"][0])
    project.drift(shots["order"][1])
    choose(tab := open_tab(), "#48213")
    assert "If it varies: any text" in tab.inner_text("#rows")
    press(tab, "v", "now lets it vary")
    assert "Varies" in signs(tab)
    assert project.drift(shots["order"][2])
    press(tab, "u", "Undone.")
    assert not project.drift(shots["order"][2])


def test_a_damaged_picture_is_named_and_not_approved(project, shots, open_tab, states):
    [picture] = project.home.glob(f"pending/*/{shots['cart'][0].digest}.png")
    picture.write_bytes(b"version https://git-lfs")
    expect((tab := open_tab()).locator("#window .lost")).to_contain_text(f"{picture} is damaged")
    press(tab, "a", "Nothing was approved")
    assert tab.locator("#undo").is_disabled()


def test_an_unreadable_entry_stays_in_sight_to_the_end(project, open_tab):
    next(project.home.glob("pending/cart*/pending.json")).write_text("{")
    press(tab := open_tab(), "a", "1 screen saved.")
    assert tab.inner_text("h1") == "1 problem; 1 screen approved"
    assert "pending.json is damaged" in tab.inner_text("#problems")


def test_typing_a_search_decides_nothing(tab, states):
    tab.keyboard.type("/cart")
    assert (tab.input_value("#search"), states()) == ("cart", ["pending", "pending"])


def test_on_a_phone_the_buttons_are_in_sight_with_the_pictures(open_tab):
    tab = open_tab(viewport={"width": 390, "height": 844})
    tab.click("#show-index")
    choose(tab, THEME)
    for part in (*tab.locator(".stage").all(), tab.locator("#actions .approved")):
        expect(part).to_be_in_viewport(ratio=0.5)
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_passes_the_audit(open_tab, shared_eyes, scheme):
    choose(tab := open_tab(color_scheme=scheme), THEME)
    assert shared_eyes.audit(tab, mask=[".stage", ".close-up"]).findings == ()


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


def test_ticked_proposals_become_the_reading_and_undo_takes_it_back(unread, open_tab, project, shots):
    choose(tab := open_tab(), OWED)
    choose(older := open_tab(), OWED)
    expect(tab.locator("#window .marks").last.locator(".frame")).to_have_count(len(unread[0].evidence))
    press(tab, "a", "Tick the proposals")
    tab.keyboard.press("1")
    tab.keyboard.press("a")
    expect(tab.locator("h1")).to_contain_text("; 1 unread sentence")
    assert [(each.name, each.claim) for each in project.readings()] == [("test_cart", unread[0].claim)]
    assert project.verify(shots["cart"][1], OWED, name="test_cart").ok
    assert len(project.review().pending().sentences) == 1
    older.keyboard.press("1")
    press(older, "a", "chosen elsewhere")
    tab.keyboard.press("u")
    expect(tab.locator("h1")).to_contain_text("; 2 unread sentences")
    assert project.readings() == []
