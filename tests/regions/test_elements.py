import json

from olhos.elements import selector_of, style_of
from olhos.store.screens import read_screen, write_screen

PAGE = """
<style>.card { padding: 8px 4px } .star::before { content: "New" }</style>
<main id="shop"><div class="card"><p>One</p><p hidden></p><p>Two</p></div><div class="card sale"><p>Three</p></div>
<div style="display: contents"><b class="md:flex">Four</b></div><i class="star"></i></main>
<ul><li id="twice">Five</li><li id="twice">Six</li><li id="key-9f8a7b6c5d4e">Seven</li></ul>
<p style="background: url('missing.png?token=9f8a7b6c5d4e')">Eight <o:p>Nine</o:p></p>
"""


def test_each_selector_picks_its_own_element_alone(render):
    screen = render(PAGE)
    selectors = {region.text: selector_of(screen, region) for region in screen.regions if region.text}
    assert selectors["Three"] == "div.sale > p"
    assert selectors.pop("New") == "i.star"
    assert len(selectors) == 9
    picked = f"{json.dumps(list(selectors.values()))}.map(s => [...document.querySelectorAll(s)])"
    script = f"<script>document.title = {picked}.flat().map(e => e.firstChild.textContent.trim())</script>"
    assert render(PAGE + script).title == ",".join(selectors)


def test_styles_are_stored_without_addresses_or_generated_ids(render, tmp_path):
    write_screen(record := tmp_path / "screen.jsonl", render(PAGE))
    screen = read_screen(record)
    sale = style_of(screen, next(element for element in screen.elements if element.name == "div.sale"))
    assert (sale["padding-top"], sale["padding-right"], sale["margin-top"]) == ("8px", "4px", "0px")
    assert "9f8a7b6c5d4e" not in repr((screen.elements, screen.styles))
