"""The files of readings, as people edit and merge them."""

import pytest

from olhos import OlhosError
from olhos.store.readings import Owner, Reading, Readings

READING = Reading("the total is shown", 'exists(text("Total"))', "", "user", name="test_cart")
SLIPS = {
    "a trailing comma": ('"user"\n', '"user",\n', "line 7 has a trailing comma"),
    "one before blank lines": ('"user"\n', '"user",\r\n\r\n\r\n', "line 7 has a trailing comma"),
    "a missing comma": ('"test_cart",', '"test_cart"', "line 4 is not JSON: expected `,`"),
    "an unescaped quote": ('\\"Total\\"', '"Total"', "line 5 is not JSON"),
    "a merge conflict": ('  "claim"', '<<<<<<< HEAD\n  "claim"', "line 5 begins a merge conflict"),
    "a missing key": ('"claim"', '"clam"', "claim: field required"),
}


@pytest.mark.parametrize(("old", "new", "cause"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_reported_with_its_line_and_cause(tmp_path, old, new, cause):
    readings = Readings(tmp_path)
    readings.put(READING)
    [path] = tmp_path.glob("readings/*/*.json")
    path.write_bytes(path.read_text("utf-8").replace(old, new).encode())

    with pytest.raises(OlhosError, match=cause):
        readings.get(Owner("test_cart"), READING.sentence)


def test_a_reading_that_spells_out_a_secret_is_not_stored(tmp_path):
    card = "4242 4242 4242 4242"
    with pytest.raises(OlhosError, match="spells out a secret") as refusal:
        Readings(tmp_path).put(Reading(f"the card is {card}", f'exists(text("{card}"))', "", "user", name="test_pay"))

    assert (card in str(refusal.value), Readings(tmp_path).list()) == (False, [])
