"""What sort of screen this is: the model's guess, tempered by the parts that each sort has or cannot be without."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from olhos.perceive import Page, Thing, keywords, names_of
from olhos.perceive.fit import is_chrome
from olhos.values import folded
from olhos.verify.meaning.contest import chance, rivals, vectors_of
from olhos.verify.meaning.thresholds import IMAGE_TOKENS

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_SIGN_BONUS, _LACK_PENALTY = 0.025, 0.05  # added to a cosine, or taken from it


def scene_score(page: Page, description: str, others: Sequence[str], encoder: Encoder) -> tuple[float, str]:
    """From 0 to 1, and the likeliest description. `description` may be the name of a known sort."""
    # The frame is the same on every page of a site, and would make each of them "a dashboard".
    picture = page.screen.crop(page.sure("main")[0].box)
    vector = encoder.images([picture], IMAGE_TOKENS["scene"] or 0)[0]
    sorts: dict[str, list[str]] = rivals()["scenes"]

    def cosines(names: Sequence[str]) -> dict[str, float]:
        texts = (sorts[name][0] if name in sorts else name for name in names)
        return dict(zip(names, (vectors_of(list(texts), encoder) @ vector).tolist(), strict=True))

    scores = cosines([description, *(others or sorts)])
    if others or description not in sorts:
        return chance(scores[description], [scores[name] for name in others or sorts]), max(
            scores, key=scores.__getitem__
        )
    signs, lacking = _built_as(page), _ruled_out(page)
    scores = {name: s + _SIGN_BONUS * (name in signs) - _LACK_PENALTY * (name in lacking) for name, s in scores.items()}
    likeliest = sorts[max(scores, key=scores.__getitem__)][0]
    apart = [score for name, score in scores.items() if name != description and name not in sorts[description][1:]]
    return 0.0 if description in lacking else chance(scores[description], apart), likeliest


def _built_as(page: Page) -> set[str]:
    fields = [field for field in page.sure("field") if not is_chrome(field)]
    secrets = sum(field.has("secret") for field in fields)
    has_a_slogan = page.root.font_size > 2 * page.usual_font and not page.sure("sidebar")
    priced = [card for card in page.sure("card") if any(value.type == "money" for value in card.values)]
    signs = {
        "login": secrets == 1 and len(fields) <= 2,
        "signup": secrets and len(fields) > 2,
        "dashboard": len(page.sure("stat")) + len(page.sure("chart")) > 2,
        "landing": (page.sure("hero") or has_a_slogan) and not secrets,
        "table": any(table.box.area > 0.35 * page.box.area for table in page.sure("table")),
        "search": page.sure("listing") and any(f.region.value and _searches(f) for f in page.sure("field")),
        "shop": sum(any(part.role == "image" for part in card.subtree(20)) for card in priced) > 2,
    }
    return {"api"} if page.sure("endpoint") else {scene for scene, sign in signs.items() if sign}


def _searches(thing: Thing) -> bool:
    return thing.hinted("search") or any(keywords.SEARCH.search(folded(name)) for name in names_of(thing, "field"))


def _ruled_out(page: Page) -> set[str]:
    """The model must pick some sort, also for a page that is of none; each needs the parts that make it one."""
    if page.screen.source != "page":  # on a plain image fields and tables are unknown, which is not to say missing
        return set()
    fields = [field for field in page.sure("field") if not is_chrome(field)]
    # One "nothing yet" on a page with no way around it is a remark, not an empty inbox.
    has_entries = bool(page.sure("listing") or (page.sure("empty_state") and (page.sure("navigation") or fields)))
    has_prose = sum(len(block.words) for block in page.blocks if len(block.words) > 7) > 20
    has_code = bool(page.sure("code") or page.sure("endpoint"))
    needs = {
        **dict.fromkeys(("login", "signup", "compose", "checkout", "form", "contact"), bool(fields)),
        **dict.fromkeys(
            ("settings", "wizard"), any(map(page.sure, ("field", "switch", "checkbox", "radio", "slider")))
        ),
        **dict.fromkeys(("article", "testimonials"), has_prose),
        "docs": has_prose or has_code,
        "api": has_code,
        "search": any(map(_searches, (*page.sure("field"), *page.sure("heading")))),
        "charts": bool(page.all("chart")),
        "calendar": sum(bool(text.values) for text in page.written) >= 5,
        "gallery": len(page.sure("image")) > 2,
        **dict.fromkeys(("pricing", "invoice", "product"), bool(page.all("price"))),
        "profile": len(fields) + len(page.sure("switch")) + len(page.sure("checkbox")) <= 3,  # or it is for editing one
        **dict.fromkeys(("inbox", "kanban", "todo"), has_entries),
        "faq": has_entries and any("?" in block.text for block in page.blocks),
        "table": bool(page.sure("table")) or len(page.sure("row")) > 2,
        "shop": len(page.sure("image")) + len(page.sure("price")) > 1,
        "dashboard": bool(page.sure("stat") or page.sure("chart") or len(page.sure("card")) > 1),
    }
    return {scene for scene, has_it in needs.items() if not has_it}
