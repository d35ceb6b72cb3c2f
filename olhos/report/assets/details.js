const RANK = { fail: 0, note: 1, pass: 2 };

// `picked` is the row that the user chose, as against the one that is shown first.
const details = { item: null, parts: [], picked: null, onpick: () => {} };

// A close-up paints a whole picture, so all but the first few wait until they are scrolled to.
const AT_ONCE = 8;
const BATCH = 100; // rows
const nearing = new IntersectionObserver((seen) => {
  for (const { target, isIntersecting } of seen) if (isIntersecting) drawCloseUp(target);
});

function drawCloseUp(node) {
  nearing.unobserve(node);
  node.draw();
}

function closeUps(screen, entry) {
  const around = (side) => placesOn(screen.job === "compare" ? "picture" : side, entry); // a page should lie as its mock does
  const sides = entry.status === "pass" ? [] : SIDES.filter((side) => screen[side] && around(side).length);
  const areas = sides.length ? closeUpAreas(sides.map(around), areaOf(screen)) : [];
  const closeUp = (area, at) => {
    const [side, node] = [sides[at], surface("div.close-up", area)];
    node.draw = () => fill(node, image(screen[side], area), framesOn(side, entry, area));
    nearing.observe(node);
    const remark = entry.gap === side ? "not there" : side === "picture" && !entry.boxes.length && "the nearest";
    return element("div", {}, element("small", {}, screen.earlier && sideName(screen, side), remark && ` ${remark}`), node);
  };
  return areas.length && element("div.close-ups", { ariaHidden: "true" }, areas.map(closeUp));
}

const folded = (summary, lines) => element("details", {}, element("summary", {}, summary), lines);

function detailLines(entry) {
  const told = entry.details.map((detail) => element("p.detail", {}, withSwatches(detail)));
  const rules = entry.rules.map(([selector, changes]) =>
    element("p.rule", {}, element("code", {}, selector), changes.map((change) => element("span", {}, withSwatches(change)))),
  );
  const explaining = 1 + Math.max(0, entry.rules.findLastIndex(([, changes]) => changes.length));
  const each = entry.places > 1 ? [...told, ...rules.splice(explaining)] : [];
  const notation = (entry.notation ?? []).map((line) => element("p.rule", {}, element("code", {}, line)));
  return [
    entry.places > 1 ? [] : told,
    rules,
    entry.shapes?.length && element("p.detail", {}, element("bdi", {}, `If it varies: ${entry.shapes.slice(0, 3).join("; ")}`)),
    each.length && folded("Each place", each),
    notation.length && folded("Notation", notation),
  ].flat();
}

const link = (text, item) => element("button.link", { onclick: (event) => (event.stopPropagation(), jumpTo(item)) }, text);

function row(screen, number, mark, ...lines) {
  const entry = screen.entries[number];
  const text = element("div.told", {}, ...lines);
  const node = element(`li.${entry.status}`, { tabIndex: 0, screen, number, entry }, mark, element("div", {}, text, closeUps(screen, entry)));
  node.onfocus = node.onclick = () => pickRow(node);
  node.onpointerenter = () => viewer.screen === screen && light(entry);
  node.onpointerleave = () => light(viewer.entry);
  return node;
}

/** A screen's details are its entries. */
function entryRow(screen, number) {
  const entry = screen.entries[number];
  const decision = screen.states?.[number];
  const elsewhere = entry.group?.screens - 1;
  return row(
    screen,
    number,
    element("span.number", {}, String(number + 1)),
    element("p.label", {}, entry.label),
    element("p.what", {}, withSwatches(entry.text)),
    detailLines(entry),
    decision && decision !== "pending" && badge(decision),
    elsewhere > 0 && link(`Also on ${counted(elsewhere, "other screen")}`, entry.group),
  );
}

/** A group's details are its places on each screen. */
function memberRow(screen, number) {
  const entry = screen.entries[number];
  const others = screen.entries.filter((other) => other.group !== entry.group && other.status === "fail").length;
  return row(
    screen,
    number,
    sign(stateOfEntry(screen, number)),
    element("p.title", {}, element("bdi", { title: screen.title }, nameAndFile(screen.title)[0])),
    entry.text !== entry.group.text && element("p.detail", {}, withSwatches(entry.text)),
    detailLines(entry),
    link(others ? `${counted(others, "other")} on this screen` : "Open this screen", screen),
  );
}

/** What an item consists of, each as a screen and the number of an entry, with the failures first. */
function partsOf(item) {
  if (item.members) return item.members.map(([at, number]) => [run.screens[at], number]);
  const rank = (number) => RANK[item.entries[number].status];
  return [...item.entries.keys()].sort((a, b) => rank(a) - rank(b)).map((number) => [item, number]);
}

/** The frames of a watch. A click puts one in the viewer, with the boxes of what it decided. */
function filmStrip(screen) {
  const frame = ({ label, picture, boxes }) => {
    const area = areaOf({ picture });
    const entries = screen.entries.map((entry, at) => ({ ...entry, boxes: boxes[at] }));
    const onclick = () => showScreen({ ...screen, picture, entries }, null);
    const small = surface("div.close-up", area, image(picture, area), frames(boxes.flat(), area));
    return element("button", { onclick }, small, element("small", {}, label));
  };
  return screen.strip && element("div.strip", { role: "group", ariaLabel: "Film strip" }, screen.strip.map(frame));
}

const waits = (part) => stateOfEntry(...part) === "pending";

function showDetails(item) {
  nearing.disconnect();
  Object.assign(details, { item, parts: partsOf(item), picked: null });
  const [[screen]] = details.parts.length ? details.parts : [[item]];
  const heading = item.members ? `On ${counted(item.screens, "screen")}` : item.summary;
  const more = element("button.link", { id: "more", onclick: () => rowAt($("rows").children.length) });
  const strip = !(item.screens > 1) && filmStrip(screen);
  const [notes, rows] = [element("div", { id: "notes" }), element("ol.rows", { id: "rows" })];
  fill($("details"), element("h3", {}, heading), strip, ruler(details.parts), notes, rows, more);
  const first = rowAt(0);
  $("details").scrollTo(0, 0);
  for (const node of [...$("rows").querySelectorAll(".close-up")].slice(0, AT_ONCE)) drawCloseUp(node);
  if (item.members) {
    const waiting = rowAt(Math.max(0, details.parts.findIndex(waits)));
    showRow(waiting);
    return waiting === first || reveal(waiting, $("details"));
  }
  showScreen(item, null);
  showNotes(item);
  if (first?.entry.status === "fail") [first.entry, null].forEach((entry) => light(entry, true));
}

/** Rows are made a batch at a time, as one cause may be on thousands of screens. */
function rowAt(at) {
  const [list, draw] = [$("rows"), details.item.members ? memberRow : entryRow];
  const made = list.children.length;
  if (at >= made) list.append(...details.parts.slice(made, at + BATCH).map((part) => draw(...part)));
  const left = details.parts.length - list.children.length;
  fill($("more"), `Show more (${left.toLocaleString("en")} left)`).hidden = !left;
  return list.children[at];
}

function showNotes(screen) {
  fill($("notes"), screen.notes.map((note) => element("p.notice", {}, note)));
}

function showRow(node) {
  $("rows").querySelector("[aria-current]")?.removeAttribute("aria-current");
  node.setAttribute("aria-current", "true");
  showScreen(node.screen, node.entry);
  showNotes(node.screen);
}

function pickRow(node) {
  showRow(node);
  details.picked = node;
  details.onpick();
}

function pickAt(at) {
  const node = rowAt(at);
  if (!node) return;
  pickRow(node);
  reveal(node, $("details"));
}

function pickEntry(entry) {
  const numberOf = () => details.parts.findIndex(([screen, number]) => screen.entries[number] === entry);
  if (numberOf() < 0 && run.screens.includes(viewer.screen)) jumpTo(viewer.screen);
  pickAt(numberOf());
}

function stepRow(by) {
  if (!index.current) return;
  const at = [...$("rows").children].findIndex((node) => node.hasAttribute("aria-current"));
  pickAt(clamp(at + by, 0, details.parts.length - 1));
}
