"""What only Chrome's accessibility tree tells of an element.

The tree takes longer to read than the DOM snapshot, and other browsers give none. So the markup is read first, and the
tree only on a page that has a custom element, a date field or a field that the browser may be complaining of.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.page import Renderer
from olhos.regions.raw import COMPLAINT, SHOWN

_STATES = ("checked", "pressed", "selected", "expanded", "disabled", "readonly", "required", "invalid", "hasPopup")
_DATES = ("Date", "DateTime", "InputTime")


def implied_attributes(
    renderer: Renderer, frame_id: str, elements: Collection[int], focused: Collection[int]
) -> dict[int, dict[str, str]]:
    """For each of these backend node ids, the attributes that would say what the browser has worked out."""
    nodes: list[Json] = []
    with suppress(ProtocolError):
        nodes = renderer.send("Accessibility.getFullAXTree", {"frameId": frame_id})["nodes"] if elements else []
    by_id, wanted = {node["nodeId"]: node for node in nodes}, set(elements)
    implied = {
        node["backendDOMNodeId"]: _attributes(node, by_id)
        for node in nodes
        if node.get("backendDOMNodeId") in wanted and not node["ignored"]
    }
    # The bubble over a refused field is an alert with no element.
    for bubble in (node for node in nodes if _said(node, "role") == "alert" and "backendDOMNodeId" not in node):
        for field in focused:
            implied.setdefault(field, {})[COMPLAINT] = _said(bubble, "name")
    return implied


def _attributes(node: Json, by_id: dict[str, Json]) -> dict[str, str]:
    role = _said(node, "role")
    if role in _DATES:
        return {SHOWN: "".join(_texts(node, by_id))}
    stated = {each["name"]: _said(each, "value").lower() for each in node.get("properties", ())}
    attributes = {f"aria-{name.lower()}": stated[name] for name in _STATES if name in stated}
    source: Json = next((each for each in node.get("name", {}).get("sources", ()) if "value" in each), {})
    name = "" if source.get("type") == "contents" else _said(node, "name")  # contents are read where they are drawn
    return attributes | {"role": role, "aria-label": name} if role != "generic" else {}


def _said(node: Json, key: str) -> str:
    return str(node.get(key, {}).get("value", ""))


def _texts(node: Json, by_id: dict[str, Json]) -> Iterator[str]:
    if _said(node, "role") == "StaticText":
        yield _said(node, "name")
    else:
        for child in filter(None, map(by_id.get, node.get("childIds", ()))):
            yield from _texts(child, by_id)
