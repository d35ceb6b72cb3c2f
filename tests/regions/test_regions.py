import pytest

HIDDEN = "position: absolute; opacity: 0"
BOX = "display: inline-block; width: 16px; height: 16px; background: teal"
TICK_BOXES = {
    "native": '<label><input type="checkbox" checked> Agree</label>',
    "painted beside it": f'<label><input type="checkbox" checked style="{HIDDEN}"><i style="{BOX}"></i> Agree</label>',
    "painted around it": f'<span style="{BOX}"><input type="checkbox" checked style="{HIDDEN}"></span> Agree',
    "painted by a pseudo-element": f"""<style>span::before {{ content: ""; {BOX} }}</style>
        <label><input type="checkbox" checked style="{HIDDEN}"><span>Agree</span></label>""",
}


@pytest.mark.parametrize("html", TICK_BOXES.values(), ids=TICK_BOXES)
def test_a_restyled_checkbox_is_still_one_checkbox(render, html):
    (checkbox,) = [region for region in render(html).regions if region.role == "checkbox"]

    assert "checked" in checkbox.states


def test_text_is_what_is_painted(render):
    screen = render(
        """<p style="text-transform: uppercase">quiet</p><p>$<b>40</b> due</p><div id=host></div>
        <script>host.attachShadow({mode: 'closed'}).innerHTML = '<p>in the shadow</p>'</script>"""
    )

    assert screen.text_of() == "QUIET $40 due in the shadow"


@pytest.mark.parametrize(
    "html",
    [
        '<div style="position: fixed; inset: 0; background: #0008"><p style="margin: 9em; background: #fff">Over</div>',
        "<dialog id=box>Over</dialog><script>box.showModal()</script>",
    ],
    ids=["backdrop", "native dialog"],
)
def test_what_lies_under_a_backdrop_is_dimmed(render, html):
    screen = render(f"<p>Under</p>{html}")

    assert {r.text: "dimmed" in r.states for r in screen.regions if r.text} == {"Under": True, "Over": False}


def test_an_archived_capture_comes_back_whole(shared_eyes, render):
    screen = render('<h1>Title</h1><input value="typed" disabled><p style="opacity: 0">unseen</p>', scale=2)

    assert shared_eyes.capture(screen.path) == screen
