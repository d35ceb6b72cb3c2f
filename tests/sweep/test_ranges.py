"""A sweep costs a second or two, so each page here holds many cases, one to an element."""

import pytest

TEXT_CHECKS = ["text-size", "text-spacing", "reflow"]


def ranges(sweep):
    found = {}
    for finding in sweep.findings:
        found.setdefault(finding.selector, []).append((finding.kind, *finding.widths))
    return found


def cut(name):
    """A line that a rule with `CUT` cuts in half."""
    return f'<p id="{name}" style="overflow: hidden">Free returns</p>'


CUT = "{ height: 11px }"
STYLED = {
    "one-pixel": ("@media (width: 613px)", [("clipped", 613, 613)]),
    "in-em": ("@media (min-width: 40em) and (max-width: 40.125em)", [("clipped", 640, 642)]),
    "open-range": ("@media (700px < width < 703px)", [("clipped", 701, 702)]),
    "computed": ("@media (min-width: calc(45rem + 3px)) and (max-width: calc(45rem + 4px))", [("clipped", 723, 724)]),
    "twice": ("@media (width <= 565px), (width >= 790px)", [("clipped", 560, 565), ("clipped", 790, 799)]),
    "by-shape": ("@media (min-aspect-ratio: 0.936) and (max-aspect-ratio: 0.938)", [("clipped", 749, 750)]),
    "between-pixels": ("@media (680.2px < width < 680.8px)", None),
    "out-of-range": ("@media (width: 559px)", None),
}


@pytest.fixture(scope="module")
def styled(shared_eyes, page_file):
    rules = "".join(f"{query} {{ #{name} {CUT} }}" for name, (query, _) in STYLED.items())
    page = page_file(f"""<style>@import "imported.css"; {rules}
        @container (width: 300px) {{ #contained {CUT} }}
        @media (width: 777px) {{ #pale {{ color: #999 }} }}</style>
        {"".join(map(cut, STYLED))}{cut("imported")}
        <div style="container-type: inline-size; width: 50%">{cut("contained")}</div>
        <iframe style="width: 50%" srcdoc='<style>@media (width: 333px) {{ p {CUT} }}</style>{cut("framed")}.'></iframe>
        <p id="pale">Thank you</p>""")
    page.with_name("imported.css").write_text(f"@media (width: 587px) {{ #imported {CUT} }}")
    return shared_eyes.sweep(page, (560, 799), skip=TEXT_CHECKS)


@pytest.mark.parametrize("name", STYLED)
def test_a_media_query_gives_its_range_to_the_pixel(styled, name):
    assert ranges(styled).get(f"p#{name}") == STYLED[name][1]


def test_imported_sheets_containers_frames_and_colours_have_their_ranges_too(styled):
    found = ranges(styled)
    assert found["p#imported"] == [("clipped", 587, 587)]
    assert found["p#contained"] == [("clipped", 600, 600)]
    assert found["p#framed"] == [("clipped", 665, 666)]
    assert found["p#pale"] == [("contrast", 777, 777)]


def test_each_finding_has_a_stored_picture_from_within_its_range(styled):
    for finding in styled.findings:
        assert finding.widths[0] <= finding.width <= finding.widths[1]
        assert finding.screen.path.is_file() and finding.screen.box.width == finding.width


@pytest.fixture(scope="module")
def fluid(shared_eyes, page_file):
    page = page_file("""
        <div id="wide" style="width: 450px; height: 30px; background: #ccc"></div>
        <div style="width: 300px; height: 30px; background: #ccc">It fits</div>
        <div style="position: relative; height: 40px">
          <button style="position: absolute; left: 0; width: 260px; height: 30px">Back</button>
          <button id="next" style="position: absolute; right: 0; width: 260px; height: 30px; background: #fd8">
            Next</button>
        </div>
        <div style="display: grid; grid-template-columns: repeat(auto-fill, minmax(203px, 1fr))">
          <div style="border: 1px solid; box-sizing: border-box">
            <div id="tile" style="width: 205px; background: #ccc">Tile</div></div>
        </div>
        <div style="overflow: auto"><div style="width: 900px; background: #ccc">It scrolls</div></div>""")
    return page, shared_eyes.sweep(page, (420, 700), skip=TEXT_CHECKS)


def test_what_no_breakpoint_tells_of_is_found_between_them(fluid):
    assert ranges(fluid[1]) == {
        "div#wide": [("overflow", 420, 448)],
        "button#next": [("overlap", 420, pytest.approx(518, abs=2))],
        "div#tile": [("overflow", 609, 612)],  # just after the grid has taken a third column
    }


@pytest.mark.parametrize("selector", ["div#wide", "button#next", "div#tile"])
def test_a_range_ends_where_an_audit_of_one_width_stops_finding_it(shared_eyes, fluid, selector):
    ((*_, end),) = ranges(fluid[1])[selector]

    def shows(width):
        return selector in [found.selector for found in shared_eyes.audit(fluid[0], viewport=(width, 400)).findings]

    assert shows(end) and not shows(end + 1)


def test_scripts_that_follow_the_width_are_followed(shared_eyes, page_file):
    page = page_file(f"""{cut("matched")}{cut("debounced")}{cut("stale")}<script>
        const cut = (id, is) => document.getElementById(id).style.height = is ? "11px" : "";
        const query = matchMedia("(width: 611px)");
        (query.onchange = () => cut("matched", query.matches))();
        let timer, fit = () => cut("debounced", innerWidth > 650 && innerWidth < 653);
        addEventListener("resize", () => {{ clearTimeout(timer); timer = setTimeout(fit, 400) }});
        fit();
        addEventListener("resize", () => innerWidth < 690 && innerWidth > 680 && cut("stale", true));
        addEventListener("resize", () => innerWidth < 670 && cut("stale", false));
        </script>""")
    # What only resizing brings about is not on the page that a visitor loads.
    assert ranges(shared_eyes.sweep(page, (600, 700), skip=TEXT_CHECKS)) == {
        "p#matched": [("clipped", 611, 611)],
        "p#debounced": [("clipped", 651, 652)],
    }


def test_a_script_that_reads_the_width_only_once_is_followed_by_loading(shared_eyes, site):
    script = "if (innerWidth > {} && innerWidth <= {}) {}.style.height = '11px'"
    headers = {"Content-Type": "text/javascript", "Cache-Control": "no-store"}
    site.routes["/once.js"] = lambda request: request.answer(script.format(610, 614, "far").encode(), headers=headers)
    page = f"""{cut("far")}{cut("near")}<script src="once.js"></script><script>onresize = () => {{}}</script>
        <script>{script.format(624, 628, "near")}</script>"""
    site.routes["/"] = lambda request: request.answer(page, headers={"Cache-Control": "no-store"})
    assert ranges(shared_eyes.sweep(site.url, (600, 640), skip=TEXT_CHECKS)) == {
        "p#far": [("clipped", 611, 614)],
        "p#near": [("clipped", 625, 628)],
    }


def test_what_a_narrow_window_did_for_good_does_not_hide_a_fault_in_a_wide_one(shared_eyes, page_file):
    page = page_file(f"""<style>@media (width: 625px) {{ p {CUT} }}</style><h1>Shop</h1>{cut("folded")}
        <script>onresize = () => innerWidth < 610 && (folded.hidden = true)</script>""")
    assert ranges(shared_eyes.sweep(page, (600, 640), skip=TEXT_CHECKS)) == {"p#folded": [("clipped", 625, 625)]}


def test_what_changes_in_paint_alone_is_found(shared_eyes, page_file):
    """No box moves, and each case is at a width of its own, so that no capture for another shows it."""
    page = page_file("""<style>section { position: relative; height: 60px } h2 { margin: 0; position: relative }
        i { position: absolute; inset: 0; background: #123 }
        @media (width: 605px) { i { display: none } }
        @media (width: 615px) { #cut { clip-path: inset(0 0 100%) } }
        @media (width: 625px) { #last::after { content: ""; position: absolute; inset: 0; background: #123 } }
        @media (width: 635px) { input { color: #aaa } }
        </style><input id="typed" value="Summer">
        <section><i></i><h2 id="bare" style="color: white">Summer sale</h2></section>
        <section><b id="cut" style="position: absolute; inset: 0; background: #321"></b>
        <h2 id="unbacked" style="color: #eee">Winter sale</h2></section>
        <section id="last"><h2 id="under">Spring sale</h2></section>
        <p id="small" style="font-size: 0.985vw">Terms</p>""")
    found = ranges(shared_eyes.sweep(page, (600, 640), skip=TEXT_CHECKS))
    assert {selector: [widths for _, *widths in each] for selector, each in found.items()} == {
        "h2#bare": [[605, 605]],
        "h2#unbacked": [[615, 615]],
        "h2#under": [[625, 625]],
        "input#typed": [[635, 635]],
        "p#small": [[600, 609]],
    }


def test_a_sheet_of_another_origin_names_breakpoints_too(shared_eyes, site):
    sheet = f"@media (width: 611px) {{ p {CUT} }}".encode()
    site.routes["/a.css"] = lambda request: request.answer(sheet, headers={"Content-Type": "text/css"})
    url = site.page(f'<link rel="stylesheet" href="{site.other_site_url}/a.css">{cut("far")}')
    assert ranges(shared_eyes.sweep(url, (600, 640), skip=TEXT_CHECKS)) == {"p#far": [("clipped", 611, 611)]}


def test_a_fault_that_comes_and_goes_as_lines_wrap_is_one_finding(shared_eyes, page_file):
    words = "Orders placed before noon leave the warehouse on the same day, and later ones on the next working day."
    page = page_file(f'<p id="ragged" style="margin: 0 -12px 0 0; font: 16px monospace">{words}</p>')
    ((kind, low, high),) = ranges(shared_eyes.sweep(page, (340, 560), skip=TEXT_CHECKS))["p#ragged"]
    assert kind == "overflow" and high - low > 150


MENU = """<style>@media (max-width: 620px) {{ nav a {{ display: none }} }}
    @media (min-width: {}px) {{ nav button {{ display: none }} }}</style>
    <nav><b>Shop</b> <a href="#">Products</a> <a href="#">Cart</a> <button>Menu</button></nav>"""


@pytest.mark.parametrize(
    ("hidden_from", "told"),
    [
        (620, ['620 neither button "Menu" nor link "Products" shows']),
        (622, ['621 both button "Menu" and link "Products" show']),
        (621, []),
    ],
)
def test_two_queries_that_miss_each_other_make_a_small_range(shared_eyes, page_file, hidden_from, told):
    sweep = shared_eyes.sweep(page_file(MENU.format(hidden_from)), (600, 640), skip=TEXT_CHECKS)
    assert [f"{found.width} {found.description}" for found in sweep.findings] == told
    assert all(found.kind == "small-range" and found.widths == (found.width,) * 2 for found in sweep.findings)


def test_an_apps_main_scroller_is_swept_to_its_end_and_a_row_that_runs_out_is_one_finding(shared_eyes, page_file):
    links = "".join(f'<a href="#" style="flex: 0 0 100px; border: 1px solid">Page {n}</a>' for n in range(6))
    page = page_file(f"""<style>@media (width: 555px) {{ #deep {{ margin-top: -34px }} }}</style>
        <div style="height: 100vh; display: grid; grid-template-rows: auto 1fr auto; overflow: hidden">
        <nav style="display: flex; overflow: hidden">{links}</nav>
        <main style="overflow: auto"><p style="margin-top: 1200px">Returns</p><p id="deep">Within a month</p></main>
        <footer>Help</footer></div>""")
    sweep = shared_eyes.sweep(page, (400, 640), skip=TEXT_CHECKS)
    assert [found.widths for found in sweep.findings] == [(400, 610), (555, 555)]


def test_a_menu_that_has_neither_form_is_a_fault_at_any_length(shared_eyes, page_file):
    (found,) = shared_eyes.sweep(page_file(MENU.format(605)), (600, 640), skip=TEXT_CHECKS).findings
    assert (found.kind, found.widths, found.severity) == ("small-range", (605, 620), "critical")
