"""Seeded pages of nested clips, transforms, opacity, stacking, the top layer, frames and shadow roots.

The browser says how much of each word shows: as much as changes when that word alone is made transparent.
`python tests/regions/test_random_pages.py FIRST LAST` tries a range of seeds, and prints where the regions disagree.
"""

import base64
import html
import io
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from olhos.capture.camera import Camera

VIEWPORT = (400, 300)
LETTERS = "ABDEHKMNRSUWXZ"  # of about one width
FILLS = ["#fff", "#fdd", "#dfd", "#ddf", "#ffc"]
CLIPS = [
    "overflow: hidden", "overflow: auto", "overflow: clip", "overflow-x: clip", "contain: paint",
    "overflow: hidden; border-radius: 50%", "overflow: hidden; border: 6px solid #ccc", "clip-path: inset(0 50% 0 0)",
    "clip-path: inset(30px 0 0)", "clip-path: circle(40%)", "clip-path: polygon(0 0, 100% 0, 100% 100%)",
    "clip-path: ellipse(60% 40% at 0 0)", "position: absolute; clip: rect(0, 70px, 30px, 0)",
]  # fmt: skip
TRANSFORMS = [
    "transform: translate(30px, 20px)", "transform: scale(0.7)", "transform: scale(1.4)", "transform: rotate(20deg)",
    "transform: rotate(90deg)", "transform: rotate(180deg)", "transform: skewX(25deg)", "transform: scale(0)",
    "translate: -40px 10px", "rotate: -30deg", "scale: 1.2 0.8", "will-change: transform", "filter: saturate(0.9)",
    "transform: rotateY(180deg)", "transform: rotateY(180deg); backface-visibility: hidden",
    "transform: rotateX(180deg); transform-style: preserve-3d", "backface-visibility: hidden",
    "rotate: y 180deg; transform-style: preserve-3d",
]  # fmt: skip
FADES = [
    "opacity: 0",
    "opacity: 0.6",
    "opacity: 0.6",
    "visibility: hidden",
    "visibility: visible",
    "isolation: isolate",
]
FLOWS = [
    "display: flex",
    "display: grid",
    "grid-area: 1/1",
    "float: left",
    "display: inline-block",
    "margin-top: -30px",
]
# Every document and shadow root hands its words to the top window.
GATHER = """<script>
function gather(root) {
  for (const element of root.querySelectorAll('*')) {
    if (element.shadowRoot) gather(element.shadowRoot);
    if (element.matches('b')) (top.words ??= {})[element.textContent] = element;
    if (element.matches('dialog')) element.showModal(), root.activeElement?.blur();
    if (element.matches('[popover]')) element.showPopover();
    if (element.dataset.scroll) element.scrollTop = element.dataset.scroll;
  }
}
gather(document)
</script>"""
HEAD = '<!doctype html><body style="margin: 0; font: 18px monospace">'


def make_page(seed):
    chance, words = random.Random(seed), []

    def word():
        words.append(text := "".join(chance.choices(LETTERS, k=4)) + LETTERS[len(words) % len(LETTERS)])
        return f'<b style="color: #000; white-space: nowrap">{text}</b>'

    def style():
        size = f"width: {chance.randint(60, 220)}px; height: {chance.randint(20, 150)}px"
        place = f"left: {chance.randint(-30, 160)}px; top: {chance.randint(-20, 120)}px"
        position = chance.choice(["relative", "absolute", "absolute", "fixed"])
        options = [
            (0.8, size),
            (0.5, f"background: {chance.choice(FILLS)}"),
            (0.5, f"position: {position}; {place}"),
            (0.3, f"z-index: {chance.choice([-1, 0, 1, 2])}"),
            (0.35, chance.choice(CLIPS)),
            (0.3, chance.choice(TRANSFORMS)),
            (0.15, chance.choice(FADES)),
            (0.3, chance.choice(FLOWS)),
        ]
        return "; ".join(rule for odds, rule in options if chance.random() < odds)

    def content(depth):
        count = chance.randint(2, 4) if depth == 0 else chance.randint(0, 2)
        parts = [element(depth + 1) for _ in range(count if depth < 4 else 0)]
        if len(words) < 12 and chance.random() < 0.7:
            parts.insert(chance.randint(0, len(parts)), word())
        return "".join(parts)

    def element(depth):
        kind = chance.choices(["div", "dialog", "popover", "frame", "shadow"], [20, 0.7, 1, 2, 2])[0]
        rules, inside = style(), content(depth)
        if kind == "frame":
            return f'<iframe style="{rules}" srcdoc="{html.escape(HEAD + inside + GATHER)}"></iframe>'
        if kind == "shadow":
            return (
                f'<div style="{rules}"><template shadowrootmode=open>{inside}<slot></slot></template>{content(4)}</div>'
            )
        tag, more = {"dialog": ("dialog", ""), "popover": ("div", "popover=manual")}.get(kind, ("div", ""))
        return f'<{tag} {more} data-scroll={chance.choice([0, 0, 25])} style="{rules}">{inside}</{tag}>'

    return HEAD + content(0) + GATHER, words


def changed_pixels(tab, words):
    """For each word, the pixels that its ink darkens, and the area of its box on the screen, however that is cut."""
    page = tab._page

    def shot(script):
        page.send("Runtime.evaluate", {"expression": script})
        png = page.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("L"), np.int16)

    plain = shot("")
    for word in words:
        change = (
            shot(f"globalThis.last &&= last.style.color = '#000'; (last = words.{word}).style.color = '#0000'") - plain
        )
        handle = page.send("Runtime.evaluate", {"expression": "last"})["result"]["objectId"]
        quads = page.send("DOM.getContentQuads", {"objectId": handle})["quads"]
        size = page.send("Runtime.evaluate", {"expression": "last.offsetWidth * last.offsetHeight"})["result"]["value"]
        xs, ys = np.array(quads[0] if quads else [0] * 8).reshape(4, 2).T
        yield word, change, abs(xs @ np.roll(ys, 1) - ys @ np.roll(xs, 1)) / 2 / (size or 1)


def judge(camera, folder, seed):
    """For each word: "shown", "unseen" or "partly" by the pixels, and the letters of it that are among the regions."""
    page, words = make_page(seed)
    (path := Path(folder) / f"{seed}.html").write_text(page)
    tab = camera.open(path, {"viewport": VIEWPORT})
    try:
        screen = tab.screen()
        texts = [region.text for region in screen.regions if region.text]
        known = Counter(region.text for region in screen.hidden)
        changes = list(changed_pixels(tab, words))
        inked = [word for word, change, _ in changes if change.any()]
        for word, change, zoom in changes:
            # The ink of a whole word covers 240 to 330 pixels, and antialiasing keeps their sum.
            ink = change.clip(0).sum() / max(change.max(), 1) / max(zoom, 0.01)
            truth = (
                "unseen"
                if not change.any()
                else "shown"
                if ink > 240 and change.max() > 60 and zoom > 0.3
                else "partly"
            )
            # A letter or two may as well be left of another word, one that does show.
            own = [text for text in texts if word in inked or not any(_is_part_of(text, one, words) for one in inked)]
            read = next((text for text in own if _is_part_of(text, word, words)), "")
            yield word, truth, "" if known[word] else read
    finally:
        tab.close()


def _is_part_of(text, word, words):
    pieces = [piece for piece in text.split("…") if piece]
    fits = [one for one in words if all(piece in one for piece in pieces)]
    return fits == [word] or (word in fits and "…" in text)


def faults(verdicts):
    return [(word, truth, read) for word, truth, read in verdicts if truth == ("unseen" if read else "shown")]


def test_the_regions_agree_with_the_pixels_on_random_pages(camera, tmp_path):
    verdicts = {seed: list(judge(camera, tmp_path, seed)) for seed in (*range(1, 9), 170, 297)}
    truths = [truth for page in verdicts.values() for _, truth, _ in page]

    assert {seed: wrong for seed, page in verdicts.items() if (wrong := faults(page))} == {}
    assert min(truths.count("shown"), truths.count("unseen")) >= 10


if __name__ == "__main__":
    camera, counts = Camera(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
            verdicts = list(judge(camera, folder, seed))
            counts.update(f"{truth}, {'read' if read else 'not read'}" for _, truth, read in verdicts)
            if wrong := faults(verdicts):
                print(seed, wrong, flush=True)
    camera.close()
    print(dict(sorted(counts.items())))
