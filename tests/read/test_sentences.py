"""Twins: each sentence is confirmed on the first page, and not on the second."""

import functools

import pytest

from olhos.claims import parse


def table(*rows):
    head, *body = (row.split("|") for row in rows)
    lines = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in body)
    return f"<table cellpadding=6><tr>{''.join(f'<th>{cell}' for cell in head)}{lines}</table>"


def stock(*rows):
    return "<h1>Products</h1>" + table("Name|Price|Stock", *rows)


def items(*texts):
    return f"<ul>{''.join(f'<li>{text}' for text in texts)}</ul>"


def ticks(*done):
    return items(
        *(f"<label><input type=checkbox {'checked' * (n in done)}>{n}</label>" for n in ("Shop", "Renew visa"))
    )


def tabs(chosen, *names):
    return "".join(f"<button role=tab aria-selected={str(n == chosen).lower()}>{n}</button>" for n in names)


def services(*states):
    lines = (f"<b>{name}</b> <span>{state}</span>" for name, state in zip(("Website", "Billing"), states, strict=True))
    return "<h1>Our services</h1>" + items(*lines)


def chat(*texts):
    style = "width: 200px; padding: 9px; background: #eee; margin: 9px 0 9px {}px"
    bubbles = "".join(f'<div style="{style.format(at % 2 * 300)}">{text}</div>' for at, text in enumerate(texts))
    return f"<div>{bubbles}</div><input>"


APRON, LAMP = "Apron|$12.50|40", "Lamp|$40.00|3"
SECTIONS = "<h1>Admin</h1><h2>Authentication</h2>{}<h2>Shop</h2>{}"
NONE = "<p>None available"
NOTICE = '<h1>Orders</h1><p role=alert style="background: {}; padding: 9px">{}</p>'
SEARCH = '<input value="kite"><h1>Search results for "kite"</h1>'
RESULTS, NOTHING = SEARCH + items("Red kite", "Box kite"), SEARCH + "<p>No results found</p>"
TEAM = "<h1>Team</h1>" + table("Name|Role", "Ana|Editor", "Bo|{}")
NAV = "<nav><a href=#>Home</a> {} <a href=#>Contact</a></nav><h1>Blog</h1>"
DOT = '<img src="data:image/gif;base64,R0lGODlhAQABAIAAAP8AAP///ywAAAAAAQABAAACAkQBADs=" width=90 height=90>'
BASKET = "<section><h1>Basket</h1>{}<p>You may also like: Teapot, {}</section>"
ALSO = BASKET.format(table("Item|Price", "Rug|$9", "Mat|$4"), "Lamp")
TASKS, FLIGHTS = "<h1>Tasks</h1>", "<title>Flights</title><div><h1>From Lisbon</h1><p>On Friday</div>"
CARD = '<div style="border: 1px solid; margin: 9px; padding: 20px; width: 200px"><h3>{}</h3><p>Ask us</div>'
FILES = table("Name|Posted by|Last comment", "Roadmap|{}|{}", "Logo|Bo|Bo")
CART = "<h1>Cart</h1>{}<h2>You may also like</h2>{}"
INVOICE = items("<a href=#>Home</a>", "<a href=#>Invoice</a>")
EMAIL = '<label>Email <input {}="a@b.test"></label>'

TWINS = {
    "the price of Apron is 40": (stock("Apron|40|12", LAMP), stock(APRON, LAMP)),
    "every price is above $20": (stock("Apron|$22|4", LAMP), stock(APRON, LAMP)),
    "the table has 2 rows": (stock(APRON, LAMP), f"<nav>{table('A|B', '1|2', '3|4')}</nav><main>0 products</main>"),
    "the table shows 2 products": (stock(APRON, LAMP), stock(APRON)),
    "it has Name, Price and Stock columns": (stock(APRON), table("Name|Price", "Apron|$4")),
    "the products are sorted by price, cheapest first": (stock(APRON, LAMP), stock(LAMP, APRON)),
    "the cheapest product is Lamp": (stock("Apron|$50|1", LAMP), stock(APRON, LAMP)),
    "In the table, Apron's stock is at least 40": (stock(APRON, LAMP), stock("Apron|$50|1", LAMP)),
    "the table starts with Apron": (stock(APRON, LAMP), stock(LAMP, APRON)),
    "Lamp has been removed from the table": (stock(APRON, "Rug|$9|1"), stock(APRON, LAMP)),
    'the table shows only "Editor"': (TEAM.format("Editor"), TEAM.format("Admin")),
    'Bo appears in the table with role "Admin"': (TEAM.format("Admin"), TEAM.format("Editor") + table("X|Y", "a|b")),
    "Products is listed under Authentication": (
        SECTIONS.format(items("Users", "Products"), items("Orders")),
        SECTIONS.format(items("Users"), items("Orders", "Products")),
    ),
    "Axe has been deleted": (NOTICE.format("#cfc", "Axe was deleted."), "<h1>Are you sure?</h1><p>Delete Axe?"),
    "the order was placed": (NOTICE.format("#cfc", "Your order was placed."), "<p>Your order could not be placed."),
    "the invoice is paid": ("<p>The invoice is paid.", "<p>The invoice is partially paid."),
    "the success banner is green": tuple(NOTICE.format(tone, "Saved successfully") for tone in ("#2a4", "#24c")),
    "no errors are found": (NOTICE.format("#cfc", "All saved"), NOTICE.format("#fcc", "Error: full")),
    "no error or warning text is shown": ("<input value=42>", "<input value=Error>"),
    "some search results are shown": (RESULTS, NOTHING),
    "the search returns 2 results": (RESULTS, NOTHING),
    '"Buy milk" is in the list': (items("Rest", "Buy milk"), '<input value="Buy milk">' + items("Rest", "Go")),
    "the list shows Rest and Go in that order": (items("Rest", "Go"), items("Go", "Rest")),
    "multiple items": (items("Rest", "Go"), items("Rest")),
    '"Renew visa" task is marked as done': (ticks("Renew visa"), ticks("Shop")),
    'only "Renew visa" is checked': (ticks("Renew visa"), ticks("Shop", "Renew visa")),
    "the My Tasks page": ("<h1>My Tasks</h1>", "<h1>Team Tasks</h1>"),
    "the count is 245": ("<dl><dt>Count<dd>245</dl>", "<dl><dt>Count<dd>245 310</dl>"),
    'Expect to see the "Start now" button': ("<button>Start now</button>", "<h1>Start now</h1>"),
    "a table or a chart is displayed": (stock(APRON), items("Apron")),
    "the Books tab is selected": (tabs("Books", "Books", "Toys"), tabs("Toys", "Books", "Toys")),
    "the tabs are Books and Toys": (tabs("Books", "Books", "Toys"), tabs("Books", "Books", "Games")),
    "the navigation includes Home, About and Contact": (NAV.format("<a href=#>About</a>"), NAV.format("")),
    'Shop says "None available"': (SECTIONS.format("<p>x", NONE), SECTIONS.format(NONE, "<p>x")),
    'the document title is "Orders"': ("<title>Orders</title>Hi", "<title>Login</title>Orders"),
    "Lamp is first": (items("Lamp <b>Light</b>", "Rug <b>Wool</b>"), items("Rug <b>Wool</b>", "Lamp <b>Light</b>")),
    "every item has a picture": (items(DOT, DOT), items(DOT, '<img src="gone.png" width=90 height=90>')),
    "Website is degraded": (services("Degraded", "Fine"), services("Fine", "Degraded")),
    '"Lamp" is in the basket': (BASKET.format(table("Item|Price", "Rug|$9", "Lamp|$4"), "Mat"), ALSO),
    "Apron is in the cart": ("<h1>Cart</h1>" + items("Apron", "Rug"), "<a href=#>Cart</a>" + stock(APRON, LAMP)),
    "the status is delivered": ("<dl><dt>Status<dd>Delivered</dl>", "<dl><dt>Status<dd>Shipped</dl>"),
    "the parcel has shipped": ("<p>The parcel has shipped.", "<p>The parcel ships tomorrow."),
    "the code has expired": ("<p>The code has expired.", "<p>That link has expired. Ask for a code."),
    "the account was saved": (NOTICE.format("#cfc", "Account saved"), tabs("Mail", "Mail", "Account") + "<p>Saved"),
    'a task called "Renew" exists': (TASKS + items("Shop", "Renew"), TASKS + items("Shop", "Renew visa")),
    "a list of orders is shown": ("<h1>Orders</h1>" + items("Red kite", "Mat"), NAV.format("<a href=#>Orders</a>")),
    "the ledger is displayed": ("<h1>Ledger</h1><p>Balanced", NAV.format("<a href=#>Ledger</a>")),
    "there are 2 cards": (CARD.format("Mat") + CARD.format("Rug"), CARD.format("2") + CARD.format("Rug") * 2),
    "at least one flight is listed": (FLIGHTS + CARD.format("Oslo") * 2, FLIGHTS + CARD.format("No flights")),
    "at most 2 orders are Paid": ("<h1>Orders</h1>" + table("Order|Status", "A|Paid", "B|Due"), "<h1>Not here</h1>"),
    "the mug costs $24.00": ("<h1>Mug</h1><p>$24.00", "<h1>Mug</h1><p><s>$24.00</s> <b>$18.00</b>"),
    'the Email field contains "a@b.test"': (EMAIL.format("value"), EMAIL.format("placeholder")),
    "Lamp is overdue": tuple(table("Name|Status|", f"Lamp|{s}|<button>Renew</button>") for s in ("Overdue", "Lent")),
    "there is no notice": ("<h1>Orders</h1>", NOTICE.format("#ffd", "The card expires soon.")),
    "the cart has no items": ("<a href=#>Cart <b>0</b></a><h1>Mugs</h1>", "<a href=#>Cart <b>3</b></a><h1>Mugs</h1>"),
    "none of the rows are red": (stock(APRON, LAMP), stock(APRON, "<span style=color:red>Lamp</span>|$40.00|3")),
    "Roadmap was posted by Raj": (FILES.format("Raj", "Kim"), FILES.format("Kim", "Raj")),
    "Lamp is in the cart": tuple(
        CART.format(items(a, "Rug"), items(b, "Mat", "Pan")) for a, b in (("Lamp", "Mop"), ("Mop", "Lamp"))
    ),
    "a link or button to create an item": (
        "<a href=#>Create item</a>", "<a href=#>Items</a> <button>Create user</button>"
    ),
    "Select all is checked": tuple(
        f"<label><input type=checkbox {on}>Select all</label><select><option>All</select>" for on in ("checked", "")
    ),
    "the exact text 'Jeremy' is not visible": ("<p>Jerry</p>", "<p>Jeremy</p>"),
    "the text '0:19' is visible": ("<p>0:19</p>", "<p>00:19</p>"),
    "there is a password field": ("<label>Your password <input></label>", "<label>Confirm password <input></label>"),
    "the order total is $4": tuple(
        f"<h1>Your order</h1><dl><dt>Total<dd>$4{more}</dl>" for more in ("", "<dt>Order total<dd>$9")
    ),
    "an error says the password is wrong": tuple(
        NOTICE.format("#fcc", t) for t in ("Incorrect password. Try again.", "Error: the password is not wrong.")
    ),
    "there is no Google login button": ("<button>Sign in with email</button>", "<button>Sign in with Google</button>"),
    "the form is shown with no error": (
        "<form><input><input></form>", NOTICE.format("#fcc", "Error: full") + "<form><input><input></form>"
    ),
    "Shop has no Delete button": (
        SECTIONS.format("<button>Delete</button>", NONE), SECTIONS.format(NONE, "<button>Delete</button>")
    ),
    'the message is "Saved"': tuple(NOTICE.format("#eee", t) for t in ("Saved. Undo it in History.", "Not saved")),
    'the status shows "Paid"': tuple(f"<dl><dt>Status<dd>{each}</dl>" for each in ("Paid", "Partially paid")),
    "there are no checked items": (ticks(), ticks("Shop")),
    'the table is sorted by "Price", descending': (stock(LAMP, APRON), stock(APRON, LAMP)),
    'a paragraph mentions "Bo"': tuple(f"<p>Delete {each}?</p>" + items("User: Bo") for each in ("Bo", "Ana")),
    '"Shop" is crossed out': (ticks().replace("Shop", "<s>Shop</s>"), ticks()),
    '"Lamp" is not on the invoice': tuple(INVOICE + table("Item|Price", "Rug|$9", f"{n}|$4") for n in ("Mat", "Lamp")),
    'the invoice does not list "Lamp"': tuple(INVOICE + table("Item|Price", f"{n}|$4") for n in ("Mat", "Lamp")),
    "Cores fica acima de Preços": ("<h2>Cores</h2><h2>Preços</h2>", "<h2>Preços</h2><h2>Cores</h2>"),
    'devo ver o botão "Enviar" desabilitado': ("<button disabled>Enviar</button>", "<button>Enviar</button>"),
}  # fmt: skip


@pytest.fixture(scope="module")
def screen_of(render):
    return functools.cache(render)


@pytest.mark.parametrize(("sentence", "pages"), TWINS.items(), ids=TWINS)
def test_a_sentence_holds_on_its_page_and_not_on_the_regression(shared_eyes, screen_of, sentence, pages):
    true, false = (shared_eyes.verify(screen_of(page), sentence).results[0] for page in pages)
    assert true.ok, (true.claim, true.reason)
    assert not false.ok, (false.claim, false.reason)
    assert shared_eyes.verify(screen_of(pages[0]), parse(true.claim)).ok


def test_a_chat_with_messages_is_not_empty_for_its_field_being_so(shared_eyes, render):
    claim = parse('the(section("Help"), empty)')
    full, bare = (f"<section><h1>Help</h1>{chat(*texts)}</section>" for texts in (("Hello", "Hi", "Why?"), ()))
    assert [shared_eyes.verify(render(page), claim).ok for page in (full, bare)] == [False, True]


def test_an_unread_sentence_is_unsure_and_says_how_to_store_a_reading(shared_eyes, render):
    screen = render("<dl><dt>Total<dd>$40.00</dl><button>Pay</button>")
    (result,) = shared_eyes.verify(screen, "the total looks reasonable").results
    assert (result.verdict, result.claim, result.unread, "«looks»" in result.reason) == ("unsure", None, True, True)
    assert f"olhos read {screen.path} 'the total looks reasonable' --as CLAIM" in result.advice[-1]


def test_only_a_sure_reading_accuses_the_app(shared_eyes, render):
    sentences = ["the total is $45", "the total is correct", "the tax is $4", 'a "Cancel" button']
    results = shared_eyes.verify(render("<dl><dt>Total<dd>$40.00</dl><button>Pay</button>"), sentences).results
    assert [(each.verdict, each.unread) for each in results] == [
        ("contradicted", False), ("unsure", True), ("not_found", True), ("not_found", False)
    ]  # fmt: skip
