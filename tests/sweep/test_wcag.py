import pytest

LONG = "Orders placed before noon leave the warehouse on the same day"
BOX = "width: 200px; overflow: hidden"
CASES = {
    "line": (f'<p id="line" style="white-space: nowrap">{LONG}</p>', {("overflow", "1.4.10")}),
    "prose": (
        f'<div style="overflow: auto"><p id="prose" style="width: 600px">{LONG}</p></div>',
        {("reflow", "1.4.10")},
    ),
    "cell": (
        f'<div style="overflow: auto"><table width=700><tr><th>Rule<th>Days<tr><td id=cell>{LONG}<td>1</table></div>',
        set(),
    ),
    "listing": (f'<pre id="listing" style="overflow: auto">print("{LONG}")</pre>', set()),
    "slide": (
        f'<div style="display: grid; grid: auto / 280px 280px; overflow: auto"><p>{LONG}<p id="slide">{LONG}</div>',
        set(),
    ),
    "low": (f'<p id="low" style="{BOX}; height: 22px">Free returns</p>', {("text-size", "1.4.4")}),
    "in-em": (f'<p id="in-em" style="{BOX}; height: 2em">Returns</p>', set()),
    "tight": (
        '<p id="tight" style="font-family: monospace; width: 11ch; overflow: hidden">Subscribers</p>',
        {("text-spacing", "1.4.12")},
    ),
    "grows": (f'<p id="grows" style="{BOX}; min-height: 20px">Free returns for thirty days</p>', set()),
}


@pytest.fixture(scope="module")
def sweep(shared_eyes, page_file):
    return shared_eyes.sweep(page_file("".join(html for html, _ in CASES.values())), (320, 360))


@pytest.mark.parametrize("name", CASES)
def test_each_criterion_is_held_to_with_its_exceptions(sweep, name):
    found = [(finding.kind, finding.wcag) for finding in sweep.findings if finding.selector.endswith(f"#{name}")]
    assert sorted(found) == sorted(CASES[name][1])


def test_nothing_else_is_found(sweep):
    assert len(sweep.findings) == sum(len(wanted) for _, wanted in CASES.values())


def test_enlarged_text_meets_the_media_queries_of_its_size_and_leaves_no_trace(shared_eyes, page_file):
    page = page_file("""<style>p { height: 22px; width: 200px; overflow: hidden; font-size: 1rem }
        @media (max-width: 30em) { p { height: auto } }</style><p>Free returns</p><pre>1 day</pre>""")
    before = shared_eyes.capture(page)
    assert shared_eyes.sweep(page, (600, 600), skip=["text-spacing"]).ok
    assert shared_eyes.capture(page).digest == before.digest
