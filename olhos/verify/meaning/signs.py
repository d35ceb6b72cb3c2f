"""What a sort of screen usually has, and what it cannot be without. These temper the model's guess."""

from __future__ import annotations

from olhos.verify.page.kinds import Kinds


def built_as(kinds: Kinds) -> set[str]:
    """The sorts of screen whose usual parts it has."""
    fields = [field for field in kinds.sure("field") if not kinds.is_chrome(field)]
    secrets = sum(field.has("secret") for field in fields)
    buys = sum({"@add", "@cart"} <= button.wording.keys for button in kinds.sure("button"))
    has_a_slogan = kinds.page.root.font_size > 2 * kinds.usual_font and not kinds.sure("sidebar")
    signs = {
        "login": secrets == 1 and len(fields) <= 2,
        "signup": secrets and len(fields) > 2,
        "dashboard": len(kinds.sure("stat")) + len(kinds.sure("chart")) > 2,
        "landing": (kinds.sure("hero") or has_a_slogan) and not secrets,
        "table": any(table.box.area > 0.35 * kinds.page.box.area for table in kinds.sure("table")),
        "product": buys == 1,
        "shop": buys > 1,
    }
    return set() if kinds.methods else {scene for scene, sign in signs.items() if sign}


def ruled_out(kinds: Kinds) -> set[str]:
    """The sorts of screen that need something which it lacks."""
    page = kinds.page
    keys = {key for thing in page.written if not kinds.is_chrome(thing) for key in thing.wording.keys}
    # On a plain image fields and tables are unknown, which is not to say missing.
    unknown = page.screen.source != "page"
    has_fields = unknown or any(not kinds.is_chrome(field) for field in kinds.sure("field"))
    is_headed_cart = any("@cart" in heading.wording.keys for heading in kinds.sure("heading"))
    needs = {
        "login": has_fields or "@login" in keys,
        "signup": has_fields,
        "compose": has_fields,
        "checkout": has_fields or "@pay" in keys,
        "table": unknown or kinds.sure("table") or len(kinds.sure("row")) > 2,
        "cart": (keys & {"@total", "@subtotal", "@checkout"} or is_headed_cart) and "product" not in built_as(kinds),
        "invoice": keys & {"@total", "@subtotal", "@invoice", "@receipt"},
        "pricing": kinds.sure("price"),
        "notfound": "@notfound" in keys,
        "servererror": keys & {"@fail", "500", "502", "503"},
        "forbidden": keys & {"@unauthorised", "401", "403"},
    }
    return {scene for scene, has_it in needs.items() if not has_it}
