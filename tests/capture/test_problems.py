"""Script errors and failed requests count from the start of the document, whoever opened it and whenever olhos came."""

import pytest

BROKEN = """<h1>Orders</h1><img src=/gone.png><script>console.error("cart is", null); console.warn("slow");
fetch("/api/orders?token=hunter2hunter2"); fetch("http://127.0.0.1:PORT/up").catch(() => {}); nope()</script>"""
SOUND = """<h1>Orders</h1><script>console.log("error"); const stop = new AbortController();
fetch("/ok", stop).catch(() => {}); stop.abort()</script>"""
ABSENCES = ["there are no console errors", "no failed requests"]
PICKED = {
    'exists(script_error(says("nope is not defined")))': "confirmed",
    'exists(script_error("cart is"))': "confirmed",
    "count(script_error(), 2)": "confirmed",
    'absent(script_error(says("slow")))': "confirmed",
    'exists(failed_request(says("/api/orders"), says("403")))': "confirmed",
    "count(failed_request(), 3)": "confirmed",
    "the(screen(), not_(has(script_error())))": "contradicted",
    "the(heading(), not_(has(script_error())))": "unsure",
    "absent(error())": "confirmed",
}


@pytest.fixture
def pages(site, closed_port):
    site.page(lambda request: request.answer("No", 403), "/api/orders")
    site.page("Fine", "/ok")
    return site.page(BROKEN.replace("PORT", str(closed_port)), "/broken"), site.page(SOUND, "/sound")


def verdicts(eyes, screen, expectations):
    return [result.verdict for result in eyes.verify(screen, list(expectations)).results]


@pytest.mark.parametrize("holder", ["olhos", "playwright", "chrome"])
def test_what_went_wrong_is_known_until_the_next_document(request, shared_eyes, pages, holder):
    def look(url):
        if holder == "olhos":
            return shared_eyes.capture(url)
        live = request.getfixturevalue(f"on_{holder}")
        live.go(url)
        return shared_eyes.capture(live.target)

    broken, sound = map(look, pages)

    assert verdicts(shared_eyes, broken, ABSENCES) == ["contradicted"] * 2
    assert dict(zip(PICKED, verdicts(shared_eyes, broken, PICKED), strict=True)) == PICKED
    assert verdicts(shared_eyes, sound, ABSENCES) == ["confirmed"] * 2


def test_what_is_known_in_part_rules_no_words_out_and_keeps_no_password(shared_eyes, site, closed_port):
    page = f"""<h1>Save</h1><input id=p type=password value=opensesame><script>document.cookie = "s=Zk3x9Qa7";
    console.error("%s is bad", p.value, document.cookie); console.error("save", {{error: {{code: "QUOTA"}}}});
    new WebSocket("ws://127.0.0.1:{closed_port}/feed"); fetch("/graphql?op=orders")</script>"""
    screen = shared_eyes.capture(site.page(page))
    claims = [
        'absent(script_error("QUOTA"))',
        'exists(failed_request("op=orders"))',
        'exists(failed_request("WebSocket"))',
    ]

    assert screen.problems[0].text == "••• is bad s=•••"
    assert verdicts(shared_eyes, screen, claims) == ["unsure", "confirmed", "confirmed"]


def test_a_driver_that_cannot_tell_confirms_no_absence(shared_eyes, pages, on_firefox):
    on_firefox.go(pages[1])

    assert verdicts(shared_eyes, on_firefox.target, ABSENCES) == ["unsure"] * 2


def test_a_failed_check_lists_them_and_a_reference_keeps_none(shared_eyes, pages, site):
    screen = shared_eyes.capture(site.page("<h1>Keys</h1><script>throw Error('bad password=Tr0ub4dor3')</script>"))
    failed = str(shared_eyes.verify(screen, "a Save button"))
    shared_eyes.mark(screen)
    stored = "".join(path.read_text() for path in shared_eyes.home.rglob("*.jsonl"))
    referred = "".join(path.read_text() for path in (shared_eyes.home / "references").rglob("*.jsonl"))

    assert "Likely cause, a script error: Uncaught Error: bad password=" in failed
    assert "Likely cause" not in str(shared_eyes.verify(screen, "a heading"))
    assert ("Tr0ub4dor3" in failed + stored, "Uncaught" in stored, "Uncaught" in referred) == (False, True, False)
