// The boxes on a picture, and their numbers. A side is "earlier" or "picture", as in a screen's fields.

const MOST_BOXES = 300; // of one entry
const TAG_PITCH = 18; // pixels

const boxesOn = (side, entry) => (side === "earlier" ? entry.earlier_boxes : entry.boxes);
const nearOn = (side, entry) => (side === "earlier" ? [] : (entry.near ?? []));
const placesOn = (side, entry) => [...boxesOn(side, entry), ...nearOn(side, entry)];

/** A frame stands off from its box, except where it would leave the picture. */
function frames(boxes, area, kind = "") {
  const [left, top, across, down] = area;
  return boxes.slice(0, MOST_BOXES).map((box) => {
    const [x, y, width, height] = box;
    const room = [y - top, left + across - x - width, top + down - y - height, x - left];
    const inset = room.map((pixels) => (pixels < 4 ? "0" : "-4px")).join(" ");
    return element(`span.frame${kind}`, { style: `${placed(box, area)} --inset: ${inset}` });
  });
}

/** Solid where the thing is, dashed where it would be, and dotted around what came nearest. */
function framesOn(side, entry, area) {
  const boxes = boxesOn(side, entry);
  const own = frames(boxes, area, entry.gap === side ? ".gap" : "");
  own.forEach((node, at) => node.classList.toggle("line", entry.gap === side && Math.min(...boxes[at].slice(2)) < 2));
  return [...own, ...frames(nearOn(side, entry), area, ".near")];
}

function boxLayer(side, screen) {
  const marks = screen.entries.map((entry) =>
    element(`div.marks.${entry.status}`, { entry }, framesOn(side, entry, areaOf(screen))),
  );
  // The first entry matters most, so it is painted last.
  return element("div.boxes", { ariaHidden: "true" }, marks.reverse());
}

const resizing = new ResizeObserver((seen) => seen.forEach(({ target }) => spreadTags(target)));

/** The numbers stand beside the picture, level with their first boxes, where they cover nothing. */
function margin(side, screen) {
  const [, , , down] = areaOf(screen);
  const tags = screen.entries.flatMap((entry, at) => {
    const [box] = placesOn(side, entry);
    const properties = { entry, share: box && (box[1] + Math.min(box[3], 40) / 2) / down, onclick: () => pickEntry(entry) };
    return box ? [element(`span.tag.${entry.status}`, properties, String(at + 1))] : [];
  });
  const node = element("div.margin", { ariaHidden: "true" }, tags);
  resizing.observe(node);
  return node;
}

function spreadTags(margin) {
  const room = margin.clientHeight;
  const tags = [...margin.children];
  tags.forEach((tag, at) => (tag.hidden = (at + 1) * TAG_PITCH > room));
  const shown = tags.filter((tag) => !tag.hidden).sort((a, b) => a.share - b.share);
  let free = 0;
  for (const [at, tag] of shown.entries()) {
    const top = clamp(tag.share * room - TAG_PITCH / 2, free, room - (shown.length - at) * TAG_PITCH);
    tag.style.top = `${top}px`;
    free = top + TAG_PITCH;
  }
}
