import pytest

from olhos.drift import find_drift

PAGE = """<style>
button {{ background: white; color: {colour}; border: 1px solid; padding: 12px; transition: all 0.1s }}
@media (min-width: 1px) {{ .row {{ & button:hover {{ {hover} }} }} }}
ul {{ display: none }} nav:hover ul {{ display: block }}
</style><p class=row><button><span>Save</span></button></p><nav>More<ul><li>Help</ul></nav>
<script>events = []; for (const name of ["mouseout", "transitionrun"]) addEventListener(name, () => events.push(name))
</script>"""


@pytest.fixture
def shot(camera, tab):
    def shot(over=None, colour="navy", hover="background: green; color: white"):
        tab.mouse.move(600, 390)
        tab.set_content(PAGE.format(colour=colour, hover=hover))
        if over:
            tab.hover(over)
        return camera.take(tab, {})

    return shot


def test_a_resting_mouse_is_no_drift_and_hides_none(shot):
    resting, hovered = shot(), shot("button")
    assert resting.png != hovered.png
    assert find_drift(resting, hovered, None, strict=True).ok
    assert find_drift(hovered, resting, None, strict=True).ok
    assert not find_drift(resting, shot("button", colour="red"), None).ok


def test_what_hovering_shows_is_still_compared(shot):
    hovered = shot("button")
    assert not find_drift(hovered, shot("button", hover="background: red; color: white"), None).ok
    assert not find_drift(hovered, shot("button", hover=""), None).ok
    assert not find_drift(shot(), shot("nav"), None).ok


def test_a_badge_on_a_hovered_control_is_still_compared(camera, tab):
    def shot(colour, x):
        badge = f"<b style='position: absolute; left: 50px; top: 12px; padding: 4px; background: {colour}'>3</b>"
        tab.set_content(
            f"<style>a:hover {{ background: gold }}</style><a href=# style='padding: 30px'>Inbox</a>{badge}"
        )
        tab.mouse.move(x, 14)
        return camera.take(tab, {})

    assert not find_drift(shot("green", 600), shot("red", 12), None).ok


def test_the_page_notices_nothing(shot, camera, tab):
    first = shot("button")
    tab.evaluate("events = []")
    assert camera.take(tab, {}).png == first.png
    assert tab.evaluate("events") == []
