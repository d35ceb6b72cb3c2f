"""From a page to its verdict, reason, text and JSON, wherever a check could pass on what it did not see."""

import pytest

from olhos import OlhosError
from olhos.claims import parse

NO_ERROR = "no error is shown"
CANVAS = """<canvas id=c width=640 height=400></canvas><script>const pen = c.getContext('2d');
    pen.font = '16px sans-serif'; pen.fillText('Internal Server Error', 20, 30)</script>"""
SCROLLER = """<main style="height: 100vh; overflow: auto"><h1 style="margin-bottom: 900px">Orders</h1>
    <p role=alert>Error: payment failed</main>"""
VIRTUAL = """<main id=main style="height: 100vh; overflow: auto">
    <div id=list style="position: relative; height: 2400px"></div></main><script>(main.onscroll = () => {
      const first = Math.floor(main.scrollTop / 40);
      const row = (_, n) => `<div style="position: absolute; top: ${40 * (first + n)}px">Row ${first + n}</div>`;
      list.innerHTML = Array.from({ length: Math.min(60 - first, 10) }, row).join('');
    })()</script>"""
PRICES = "".join(f"<tr><td>Lamp {number}<td>${number}" for number in range(1, 30))
PANEL = (
    f'<h1>Stock</h1><div id=p style="height: 120px; overflow: auto"><table><tr><th>Name<th>Price{PRICES}</table></div>'
)
FACE = "position: absolute; backface-visibility: hidden"
VEIL = '<div style="position: absolute; inset: 0 50% 0 0; background: #eee">{}</div>'
TWO_BUTTONS = '<button>Save</button><button style="float: right">Cancel</button>'

# A page, its capture options, and for each sentence or claim its verdict and words of its reason.
CASES = {
    "words on a canvas": (CANVAS, {}, {
        NO_ERROR: ("contradicted", "Internal Server Error"),
        'absent(button("Retry"))': ("unsure", "a canvas does not show for sure"),
    }),
    "the main scroller, whole": (SCROLLER, {"full_page": True}, {NO_ERROR: ("contradicted", "payment failed")}),
    "the main scroller, as far as it shows": (SCROLLER, {}, {
        NO_ERROR: ("unsure", "scrolls on below what shows: capture it with --full-page"),
        'the(screen(), not_(says("failed")))': ("unsure", "scrolls on below"),
        'not_(exists(error()))': ("unsure", "inside(window())"),
        "absent(error(inside(window())))": ("confirmed", ""),
        "absent(button())": ("confirmed", ""),
    }),
    "a virtual list": (VIRTUAL, {"full_page": True}, {
        NO_ERROR: ("unsure", "scroll it and capture again"),
        "count(item(), 10)": ("unsure", "scrolls on below"),
        'every(item(), says("Row"))': ("unsure", "scrolls on below"),
        'the(screen(), not_(says("Row 50")))': ("unsure", "scrolls on below"),
        'not_(the(main(), about("Row 50")))': ("unsure", ""),
        'the(item(nth(-1)), says("Row 9"))': ("unsure", "scrolls on below"),
        'the(item(nth(1)), says("Row 0"))': ("confirmed", ""),
    }),
    "a panel": (PANEL, {}, {
        'the(cell("Price", highest), less_than(10))': ("unsure", "--within '#p'"),
        'the(table(), not_(has(row("Lamp 20"))))': ("unsure", 'has 0 × row("Lamp 20"), but a table scrolls on'),
        'the(row("Lamp 1"), not_(says("$2")))': ("confirmed", ""),
        'the(heading(), not_(says("Orders")))': ("confirmed", ""),
    }),
    "just below the window": ('<h1>Query</h1><button style="margin-top: 400px">Execute</button>', {}, {
        "there is no Execute button": ("unsure", "full_page"),
        'absent(button("Execute", inside(window())))': ("confirmed", 'button "Execute" lies below the window'),
    }),
    "a long table": (f"<table><tr><th>Name<th>Price{PRICES}</table>", {}, {
        'every(cell("Price"), less_than(30))': ("confirmed", ""),
        'every(cell("Price"), less_than(29))': ("unsure", "full_page"),
        'every(cell("Price"), less_than(2))': ("contradicted", ""),
        'every(cell("Price", inside(window())), less_than(29))': ("confirmed", ""),
        "count(row(), at_most(25))": ("unsure", "full_page"),
        "count(row(), at_most(29))": ("confirmed", ""),
        "count(row(), 29)": ("unsure", "full_page"),
        "count(row(), 3)": ("contradicted", ""),
        'the(table(), has(row(), at_most(25)))': ("unsure", "full_page"),
        'the(cell("Price", highest), less_than(25))': ("unsure", "full_page"),
        'the(row(nth(1)), says("Lamp 1"))': ("confirmed", ""),
        'the(row("Lamp 29"), says("$29"))': ("unsure", "full_page"),
    }),
    "the window of a full page": (f"<table cellpadding=9><tr><th>Name<th>Price{PRICES}</table>", {"full_page": True}, {
        'exists(row("Lamp 2", inside(window())))': ("confirmed", ""),
        'exists(row("Lamp 29", inside(window())))': ("not_found", ""),
        'absent(table(inside(window())))': ("contradicted", ""),
        'the(window(), says("Lamp 29"))': ("contradicted", ""),
    }),
    "a table that slides sideways": (
        f'<nav><a href=#>Home</a></nav><div style="overflow: auto"><table><tr>{"<th>Column" * 20}<th>Tax</table></div>',
        {}, {'absent(link("Admin"))': ("confirmed", ""), 'absent(column("Tax"))': ("unsure", "widen --viewport")},
    ),
    "a native dialog": ("<h1>Pay</h1><script>alert('Error: payment failed')</script>", {}, {
        NO_ERROR: ("contradicted", "payment failed"),
        'a dialog says "payment failed"': ("confirmed", ""),
    }),
    "a modal under a clip": (
        '<div style="height: 0; overflow: hidden"><dialog id=d>Delete it?</dialog></div><script>d.showModal()</script>',
        {}, {"no dialog is shown": ("contradicted", "Delete it?")},
    ),
    "a popover in a transparent box": (
        '<div style="opacity: 0"><div popover id=d>Delete it?</div></div><script>d.showPopover()</script>',
        {}, {"no dialog is shown": ("unsure", "Delete it?")},
    ),
    "a flip card": (f'<p style="{FACE}">Question<p style="{FACE}; rotate: y 180deg">Answer', {}, {
        'the text "Answer" is shown': ("not_found", "is turned away"),
        'the text "Question" is shown': ("confirmed", ""),
    }),
    "a scaled frame": (
        """<iframe style="scale: 0.5; transform-origin: 0 0; width: 900px; height: 300px"
        srcdoc="<button style='margin-left: 700px; width: 100px'>Pay</button>"></iframe>""",
        {}, {'the(button("Pay"), width(50))': ("confirmed", "")},
    ),
    "a dialog above a mask": (
        '<p id=ad style="height: 300px">Advert</p><dialog id=d>Error: declined</dialog><script>d.showModal()</script>',
        {"mask": "#ad"}, {NO_ERROR: ("contradicted", "declined"), 'absent(text("Advert"))': ("confirmed", "is masked")},
    ),
    "a layout for touch": ("<style>@media (hover: hover) { p { display: none } }</style>Menu<p>Tap here", {}, {
        '"Tap here" is not shown': ("confirmed", ""),
    }),
    "a cover with words": (TWO_BUTTONS + VEIL.format("We use cookies"), {}, {
        "a Save button is shown": ("not_found", 'button "Save" is covered by "We use cookies"'),
    }),
    "a bare cover": (TWO_BUTTONS + VEIL.format(""), {}, {
        "count(button(), 2)": ("contradicted", 'button "Save" is covered by the div at 0,0 320x400'),
        'the(screen(), says("Save"))': ("contradicted", 'button "Save" is covered'),
    }),
    "a transparent button": ('Draft<button style="opacity: 0">Save</button>', {}, {
        "the Save button is enabled": ("not_found", 'button "Save" is transparent'),
    }),
}  # fmt: skip


def judged(eyes, screen, expected):
    """Each verdict, with the expected words if its reason has them and the whole reason if not."""
    results = eyes.verify(screen, [parse(text) if text.endswith(")") else text for text in expected]).to_dict()
    return {
        text: (result["verdict"], words if words in result["reason"] else result["reason"])
        for (text, (_, words)), result in zip(expected.items(), results["results"], strict=True)
    }


@pytest.mark.parametrize(("page", "options", "expected"), CASES.values(), ids=CASES)
def test_a_verdict_says_what_went_unseen(shared_eyes, camera, site, page, options, expected):
    assert judged(shared_eyes, camera.take(site.page(page), options), expected) == expected


def test_a_screenshot_of_a_bare_error_is_read(shared_eyes, camera, site):
    png = camera.take(site.page("Internal Server Error"), {"viewport": "1280x800"}).png
    expected = {NO_ERROR: ("contradicted", "Internal Server Error")}

    assert judged(shared_eyes, png, expected) == expected


def test_a_page_or_frame_that_breaks_off_passes_no_absence(shared_eyes, camera, site):
    half = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 9000\r\n\r\n<h1>Orders</h1>"
    url = site.page(lambda request: request.wfile.write(half), "/half")
    expected = dict.fromkeys((NO_ERROR, 'the(screen(), not_(says("failed")))'), ("unsure", "a frame came only in part"))

    assert judged(shared_eyes, camera.take(site.page("<iframe src=/half></iframe>"), {}), expected) == expected
    with pytest.raises(OlhosError, match="broke off"):
        shared_eyes.mark(url)
    assert url not in [reference.target for reference in shared_eyes.references()]


def test_the_text_and_the_json_tell_of_a_redirect_a_dialog_and_a_failed_file(shared_eyes, camera, site):
    site.page(lambda request: request.answer(status=302, headers={"Location": "/login"}), "/app")
    site.page("<h1>Log in</h1><img src=/logo.png><script>alert('CdpSession over')</script>", "/login")
    verification = shared_eyes.verify(camera.take(f"{site.url}/app", {}), 'the heading is "Log in"')
    told = {name: verification.to_dict()[name] for name in ("url", "dialogs", "failed")}

    assert told == {"url": f"{site.url}/login", "dialogs": ["CdpSession over"], "failed": ["image /logo.png"]}
    assert f'The page ended at {site.url}/login\nThe page opened a dialog: "CdpSession over"' in str(verification)


def test_a_text_that_waits_for_its_font_is_named_and_blocks_an_absence(shared_eyes, camera, site):
    """Transparent letters stand in for the font's three seconds of invisibility, which a slow machine would miss."""
    site.page(lambda _: site.over.wait(), "/brand.woff2")
    face = "<style>@font-face { font-family: Brand; src: url(/brand.woff2) }</style>"
    page = f"{face}Orders<p style='font-family: Brand; color: transparent'>Error: payment failed"
    screen = camera.take(site.page(page), {"load_timeout": 1.5})
    expected = {
        NO_ERROR: ("unsure", "its font has not arrived"),
        'the(text("payment failed"), bold)': ("not_found", "did not load: font /brand.woff2 (still loading)"),
    }

    assert judged(shared_eyes, screen, expected) == expected
