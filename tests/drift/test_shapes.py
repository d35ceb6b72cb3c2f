import random
import string
import uuid

import pytest

from olhos.drift.shapes import fits, shape_of

# The examples, their shape, other texts of that shape, and texts of none.
CASES = [
    (("#48213", "#51877"), "#{5 of 0-9}", ["#00001"], ["undefined", "#undefined", "#", "", "#0", "48213", "#4821x"]),
    (("Order 7, $40.00", "Order 12, $40.00"), "Order {number}, $40.00", ["Order 1,024, $40.00"], ["Order 7, $41.00"]),
    (("$40.00", "$1,255.10"), "${number.00}", ["$3.99"], ["$NaN", "-$3.99", "€3.99", "$3.9", "$3.990000001", "$"]),
    (("R$ 40,00", "R$ 1.255,10"), "R$ {number,00}", ["R$ 3,99"], ["R$ 3.99"]),
    (("+4.1%", "-12.0%"), "{sign}{number.0}%", ["0.0%"], ["Infinity%", "4.1"]),
    (("ORD-7K2F9", "ORD-QX81A"), "ORD-{5 of A-Z0-9}", ["ORD-12345", "ORD-ABCDE"], ["ORD-FALSE", "INV-7K2F9", "ORD-"]),
    (("INV-0042", "INV-0977"), "INV-{4 of 0-9}", ["INV-1000"], ["INV-42"]),
    (("Sent 3 May 2026", "Sent 14 June 2026"), "Sent {date}", ["Sent 1 January 2027"], ["Sent 1 January 1970"]),
    (("2026-05-03", "2026-05-09"), "{date}", ["2025-12-31"], ["Invalid Date", "1970-01-01", "2026-13-45", "09:42"]),
    (("9:42 AM", "11:05 PM"), "{time}", ["1:00 AM"], ["NaN:NaN AM"]),
    (("3 minutes ago", "2 days ago"), "{age}", ["yesterday"], ["NaN minutes ago"]),
    (
        ("Welcome, Ana Silva", "Welcome, Rui"),
        "Welcome, {name}",
        ["Welcome, João da Costa"],
        ["Goodbye, Ana", "Welcome,"],
    ),
    (
        ("Ana Silva", "Rui Costa"),
        "{name}",
        ["Mei O'Neil"],
        ["Undefined Undefined", "Error", "Loading", "42", "{{name}}"],
    ),
    (("ana@a.pt", "rui@b.com"), "{email}", ["x.y@c.org"], ["undefined@a.pt", "ana"]),
    (("1 item", "3 items"), "{number} {word}", ["12 items"], ["null items", "3"]),
    (
        ("soft blue chair", "a red lamp, new"),
        "{text}",
        ["one table"],
        ["[object Object]", "Could not load", "—", "{tip}", "tips.daily.title", "•••1f"],
    ),
    (("Balance: $40.00", "Balance: -$3.00"), "Balance: {sign}${number.00}", ["Balance: +$1.00"], ["Balance: $"]),
    (("▲ 3.2% of $400", "▼ 1.1% of $520"), "{symbol} {number.0}% of ${number}", ["▲ 4% of $9"], ["No data"]),
    (
        ("Ana B. Silva paid $40.00 on 3 May 2026", "Maria da Costa paid $12.50 on 7 May 2026"),
        "{name} paid ${number.00} on {date}",
        ["Rui paid $1.00 on 9 June 2026"],
        ["Please sign in", "Rui owes $1.00 on 9 June 2026", "Ruiundefined paid $1.00 on 9 June 2026"],
    ),
    (
        ("User ana is Viewer in red.", "User bob is Viewer in tan."),
        "User {word} is Viewer in {word}.",
        [],
        ["User ana is Admin in red."],
    ),
    (("989247d", "abcdefa", "12f4e6a"), "{7 of a-z0-9}", ["1234567"], ["No data", "NaN1234"]),
    (("•••1f2e3d4c", "•••9a8b7c6d"), "{secret}", ["•••00ff00ff"], ["•••1f", "•••"]),
    (("{a} 1", "{a} 2"), "{{a}} {number}", ["{a} 3"], ["{b} 3"]),
]


@pytest.mark.parametrize(("examples", "shape", "alike", "unlike"), CASES, ids=[case[1] for case in CASES])
def test_a_shape_takes_its_like_and_no_fault(examples, shape, alike, unlike):
    assert shape_of(examples, "en") == shape
    assert [text for text in (*examples, *alike, *unlike) if fits(shape, text, "en")] == [*examples, *alike]


@pytest.mark.parametrize("now", ["undefined", "#NaN", "", "Error: no such order"])
def test_a_fault_has_no_shape_to_approve(now):
    assert shape_of(["#48213", now], "en") is None


MAKERS = {
    "uuid": lambda r: str(uuid.UUID(int=r.getrandbits(128), version=4)),
    "hash": lambda r: f"commit {r.getrandbits(48):012x}",
    "code": lambda r: "Ref. ORD-" + "".join(r.choices(string.ascii_uppercase + string.digits, k=8)),
    "amount": lambda r: f"Total: ${r.uniform(1, 20000):,.2f}",
    "date": lambda r: f"{r.choice(['Jan', 'Mar', 'May', 'Oct'])} {r.randint(1, 28)}, {r.randint(2020, 2030)}",
    "stamp": lambda r: f"2026-{r.randint(1, 12):02}-{r.randint(1, 28):02} {r.randint(0, 23):02}:{r.randint(0, 59):02}",
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_three_samples_give_the_shape_of_all_others(make):
    for seed in range(20):
        texts = [make(chance) for chance in [random.Random(seed)] * 23]
        shape = shape_of(texts[:3], "en")
        assert [text for text in texts if not fits(shape, text, "en")] == [], (shape, texts[:3])
