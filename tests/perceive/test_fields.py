"""A control is what the browser computes and what is drawn; where they conflict, neither."""

import pytest

from olhos.perceive import Fit, names_of
from olhos.perceive.states import state_of
from olhos.truth import MAYBE, NO, YES

BOX = "display: inline-block; width: 18px; height: 18px; border: 1px solid #555; text-align: center"
FRAME = "position: relative; width: 200px; padding: 8px; border: 1px solid #888"
BARE = "position: absolute; right: 8px; width: 20px; border: 0; padding: 0"
TRACK = "position: relative; width: 44px; height: 24px; border-radius: 12px; background: #47c"
KNOB = "position: absolute; top: 2px; width: 20px; height: 20px; border-radius: 10px; background: #fff"
RING = '<svg width=24 height=24><circle cx=12 cy=12 r=9 fill=none stroke="#333" stroke-width=2 />{}</svg>'


def aria_box(name, checked, mark):
    return f'<div role=checkbox aria-checked={checked}><span style="{BOX}">{mark}</span> {name}</div>'


def aria_switch(name, checked, side):
    knob = f'<div style="{KNOB}; {side}: 2px"></div>'
    return f'<div role=switch aria-checked={checked} aria-label="{name}" style="{TRACK}">{knob}</div>'


def overlaid_radio(name, checked):
    ring = RING.format("<circle cx=12 cy=12 r=4 />" * checked)
    field = f'<input type=radio {"checked" * checked} style="position: absolute; inset: 0; opacity: 0">'
    return f'<p><label><span style="position: relative">{field}<span><i>{ring}</i></span></span>{name}</label>'


def drawn_select(name, inside):
    field = f'<input id="{name}" role=combobox aria-expanded=false style="{BARE}">'
    return f'<label for="{name}">{name}</label><div style="{FRAME}">{field}{inside}</div>'


def select(name, option):
    return f"<p><label>{name} <select>{option}<option>Other</select></label>"


# Markup, and for its one control: the kind, the name, a state and what is known of that state.
CONTROLS = [
    (aria_box("Ticked", "true", "✓"), "checkbox", "Ticked", "checked", YES),
    (aria_box("Clear", "false", ""), "checkbox", "Clear", "checked", NO),
    (aria_box("Said to be", "true", ""), "checkbox", "Said to be", "checked", MAYBE),
    (aria_box("Drawn so", "false", "✕"), "checkbox", "Drawn so", "unchecked", MAYBE),
    (aria_box("Some", "mixed", "–"), "checkbox", "Some", "checked", NO),
    (aria_box("Others", "mixed", "–"), "checkbox", "Others", "unchecked", NO),
    (aria_switch("Sound", "true", "right"), "switch", "Sound", "checked", YES),
    (aria_switch("Light", "true", "left"), "switch", "Light", "checked", MAYBE),
    (overlaid_radio("Card", True), "radio", "Card", "checked", YES),
    (overlaid_radio("Cash", False), "radio", "Cash", "checked", NO),
    (drawn_select("Country", "Peru"), "dropdown", "Country", "filled", YES),
    (drawn_select("City", '<span class=placeholder style="color: #aaa">Town</span>'), "dropdown", "City", "filled", NO),
    (drawn_select("State", "<span class=placeholder>Lima</span>"), "dropdown", "State", "filled", YES),
    (drawn_select("Zone", '<span style="color: #aaa">Any zone</span>'), "dropdown", "Zone", "filled", MAYBE),
    (select("Size", '<option value="">Choose a size'), "dropdown", "Size", "empty", YES),
    (select("Sort", '<option value="">Newest'), "dropdown", "Sort", "empty", MAYBE),
    (select("Tier", "<option value=0>-- Select --"), "dropdown", "Tier", "filled", MAYBE),
    ("<div inert><button>Pay</button></div>", "button", "Pay", "enabled", MAYBE),
    ("<fieldset disabled><button>Send</button></fieldset>", "button", "Send", "enabled", NO),
    ("<label>Age <input type=number min=1 value=-3></label>", "field", "Age", "invalid", MAYBE),
    ("<label>Title <input required></label>", "field", "Title", "required", YES),
    ("<label>Notes <input></label>", "field", "Notes", "required", NO),
]


@pytest.fixture(scope="module")
def controls(page_of):
    return page_of(
        '<div style="columns: 3">'
        + "".join(f'<div style="margin: 8px; break-inside: avoid">{case[0]}</div>' for case in CONTROLS)
    )


@pytest.mark.parametrize(("kind", "name", "state", "known"), [case[1:] for case in CONTROLS])
def test_a_state_needs_the_markup_and_the_drawing_to_agree(controls, kind, name, state, known):
    (control,) = (thing for thing in controls.sure(kind) if name in names_of(thing, kind))

    assert state_of(control, state) == known


def test_a_select_and_the_input_in_it_are_one_thing(page_of):
    (field,) = page_of(drawn_select("Country", "Peru")).sure("field")

    assert (field.value, field.text, field.box.width) == ("Peru", "Peru", 218)


def test_a_tick_that_is_drawn_nowhere_is_in_doubt(page_of):
    page = page_of("<label><input type=checkbox hidden>Gift wrap</label>")

    assert list(page.all("checkbox").values()) == [Fit.DOUBT]


@pytest.mark.parametrize(("expanded", "options"), [("true", ["Peru", "Chile"]), ("false", [])])
def test_the_lines_under_an_open_select_are_its_options(page_of, expanded, options):
    panel = '<div style="position: absolute; width: 200px; background: #eee"><div>Peru</div><div>Chile</div></div>'
    page = page_of(f'<div role=combobox aria-expanded={expanded} style="{FRAME}">Peru</div>{panel}')

    assert [option.text for option in page.sure("option")] == options
