import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olhos import OlhosError, claims
from olhos.claims import all_of, button, cell, dialog, disabled, every, exists, inside, less_than, parse, the

texts = st.text(min_size=1, max_size=12).filter(str.strip)
amounts = texts | st.integers(-(10**6), 10**6) | st.floats(-1e6, 1e6)
kinds = st.sampled_from([claims.button, claims.row, claims.text, claims.empty_state])
plain = (
    st.sampled_from([claims.disabled, claims.highest, claims.nth(-1), claims.colour("dark red", "text")])
    | st.builds(claims.says, texts)
    | st.builds(claims.less_than, amounts)
    | st.builds(claims.inside, st.builds(lambda kind, name: kind(name), kinds, texts))
)
conditions = plain | st.builds(claims.not_, plain) | st.builds(all_of, plain, plain)
selectors = st.builds(lambda kind, name, rest: kind(name, *rest), kinds, texts, st.lists(conditions, max_size=2))
simple = st.builds(exists, selectors) | st.builds(the, selectors, conditions) | st.builds(claims.titled, texts)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(simple | st.builds(claims.any_of, simple, st.builds(claims.not_, simple)))
def test_printing_and_parsing_are_inverse(claim):
    assert parse(str(claim)) == claim
    assert str(claim).isprintable()
    assert eval(str(claim), vars(claims)) == claim  # it is the Python that a test would hold


MISTAKES = {
    'exists(buton("Save"))': "column 8: there is no buton; did you mean button?",
    'the(button("Save"))': "the needs a condition",
    'button("Save")': 'write it like exists(button("Save"))',
    'exists(button(name="Save"))': "without a keyword",
    "count(row(), -1)": "cannot be negative",
    'the(row(), colour("gren"))': "did you mean green?",
    "exists(row()) and exists(tab())": "join with all_of",
    'exists(row("a")': "was never closed",
    '__import__("os").getcwd()': "only calls, names, texts and numbers",
    'exists(text(f"{1}"))': "only calls, names, texts and numbers",
    "not_(" * 40 + "exists(row())" + ")" * 40: "levels deep",
    "(" * 3000: "mistake",
    "x" * 5000: "longer than 4000",
}


@pytest.mark.parametrize(("text", "message"), MISTAKES.items(), ids=range(len(MISTAKES)))
def test_a_mistake_is_named_and_nothing_is_run(text, message):
    with pytest.raises(OlhosError) as raised:
        parse(text)
    assert message in str(raised.value)


def test_a_claim_as_an_editor_saves_it():
    assert parse("\ufeffthe(\r\n  button(“Save”),\r\n  disabled,\r\n)\r\n") == the(button("Save"), disabled)


def test_a_claim_tells_itself_in_english():
    claim = all_of(the(button("Save", inside(dialog())), disabled), every(cell("Price"), less_than(80)))
    told = 'the "Save" button in the dialog is disabled, and every "Price" cell is less than 80'
    assert claim.in_english() == told


def test_a_claim_is_frozen_and_has_no_truth_of_its_own():
    claim = exists(button("Save"))
    with pytest.raises(AttributeError):
        claim.head = "absent"
    with pytest.raises(TypeError, match="all_of"):
        bool(claim)
