from contextlib import closing

import pytest

from olhos import OlhosError


def centre(screen, **wanted):
    return next(r.box.centre for r in screen.regions if all(getattr(r, name) == wanted[name] for name in wanted))


def test_a_form_can_be_filled_and_sent(camera, site):
    site.page(lambda request: request.answer(request.path), "/sent")
    url = site.page("<form action=/sent><input name=a value=old><input name=token><button>Send</button></form>")
    with closing(camera.open(url, {})) as tab:
        tab.click(*centre(tab.screen(), value="old"))
        tab.press("Control+a")
        tab.type("Né+1")
        tab.press("Tab")
        tab.type("xy")
        tab.press("backspace")
        tab.press("Enter")
        screen = tab.screen()
        with pytest.raises(OlhosError, match="There is no key"):
            tab.press("Hyper+Enter")
    assert screen.text_of() == "/sent?a=N%C3%A9%2B1&token=x"
    assert screen.target == f"{site.url}/sent?a=N%C3%A9%2B1&token=***"
    with pytest.raises(OlhosError, match="tab is closed"):
        tab.screen()


def test_the_wheel_scrolls_what_is_under_it(camera, site):
    url = site.page('<div style="height: 99px; overflow: auto"><p style="height: 300px">First</p><p>Last</p></div>')
    with closing(camera.open(url, {})) as tab:
        assert tab.screen().text_of() == "First"
        tab.scroll(50, 50, 0, 400)
        assert tab.screen().text_of() == "Last"


@pytest.mark.parametrize(
    "control",
    [
        "<a href=/next target=_blank>Go</a>",
        "<button onclick=\"alert('Off we go'); window.open('/next')\">Go</button>",
        "<a href=/next>Go</a><script>onbeforeunload = (event) => event.preventDefault()</script>",
    ],
)
def test_a_click_is_followed_through_new_tabs_and_dialogs(camera, site, control):
    site.page("Arrived", "/next")
    with closing(camera.open(site.page(control), {})) as tab:
        tab.click(*centre(tab.screen(), text="Go"))
        assert tab.screen().text_of() == "Arrived"


def test_a_question_is_declined_unless_told_otherwise(camera, site):
    with closing(camera.open(site.page("<button onclick=\"innerText = confirm('Sure?')\">Go</button>"), {})) as tab:
        tab.click(10, 10)
        assert (tab.screen().text_of(), tab.take_dialogs(confirm_next=True)) == ("false", [("confirm", "Sure?")])
        tab.click(10, 10)
        assert tab.screen().text_of() == "true"


def test_a_shot_of_the_full_page_is_no_resize_and_a_resize_is(camera, site):
    html = '<p id=told style="height: 2000px">calm</p><script>onresize = () => (told.innerText = innerWidth)</script>'
    tab = camera.open(site.page(html), {"full_page": True})
    assert [tab.screen().text_of() for _ in range(3)] == ["calm"] * 3
    tab.resize((500, 400))
    assert tab.screen().text_of() == "500"
    tab.close()
