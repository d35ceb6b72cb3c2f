const RANK = { fail: 0, note: 1, pass: 2 };

// A close-up paints a whole picture, so all but the first few wait until they are scrolled to.
const AT_ONCE = 8;
const nearing = new IntersectionObserver((seen) => {
  for (const { target, isIntersecting } of seen) if (isIntersecting) drawCloseUp(target);
});

function drawCloseUp(node) {
  nearing.unobserve(node);
  node.draw();
}

function closeUps(screen, entry) {
  const area = entry.status === "pass" ? null : closeUpArea(entry.boxes, areaOf(screen));
  if (!area) return null;
  const sides = [screen.earlier, screen.picture].map((picture, at) => {
    if (!picture) return null;
    const node = surface("div.close-up", area);
    // A box is measured on the new picture, unless what it holds is gone.
    const framed = picture === screen.picture || /^(removed|missing)/.test(entry.label);
    node.draw = () => fill(node, image(picture, area), framed && frames(entry.boxes, area));
    nearing.observe(node);
    return element("div", {}, screen.earlier && element("small", {}, screen.sides[at]), node);
  });
  return element("div.close-ups", { ariaHidden: "true" }, sides);
}

function detailLines(entry) {
  const lines = entry.details.map((detail) => element("p.detail", {}, withSwatches(detail)));
  return entry.places > 1 && lines.length ? element("details", {}, element("summary", {}, "Each place"), lines) : lines;
}

const link = (text, item) => element("button.link", { onclick: (event) => (event.stopPropagation(), jumpTo(item)) }, text);

function row(screen, entry, mark, ...lines) {
  const node = element(`li.${entry.status}`, { tabIndex: 0, screen, entry }, mark, element("div", {}, ...lines));
  node.onfocus = node.onclick = () => pickRow(node);
  node.onpointerenter = () => viewer.screen === screen && light(entry);
  node.onpointerleave = () => light(viewer.entry);
  return node;
}

/** A screen's details are its entries. */
function entryRows(screen) {
  return screen.entries
    .map((entry, at) => {
      const decision = screen.states?.[at];
      const elsewhere = entry.group?.members.length - 1;
      return row(
        screen,
        entry,
        element("span.number", {}, String(at + 1)),
        element("p.label", {}, entry.label),
        element("p.what", {}, withSwatches(entry.text)),
        detailLines(entry),
        decision && decision !== screen.state && decision !== "pending" && badge(decision),
        elsewhere > 0 && link(`Also on ${counted(elsewhere, "other screen")}`, entry.group),
        closeUps(screen, entry),
      );
    })
    .sort((a, b) => RANK[a.entry.status] - RANK[b.entry.status]);
}

/** A group's details are the screens that it is on. */
function memberRows(group) {
  return group.members.map(([at, number]) => {
    const screen = run.screens[at];
    const entry = screen.entries[number];
    const others = screen.entries.filter((other) => other !== entry && other.status === "fail").length;
    return row(
      screen,
      entry,
      sign(stateOfEntry(screen, number)),
      element("p.title", {}, element("bdi", { title: screen.title }, nameAndFile(screen.title)[0])),
      entry.text !== group.text && element("p.detail", {}, withSwatches(entry.text)),
      detailLines(entry),
      link(others ? `${counted(others, "other")} on this screen` : "Open this screen", screen),
      closeUps(screen, entry),
    );
  });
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

function showDetails(item) {
  nearing.disconnect();
  const rows = item.members ? memberRows(item) : entryRows(item);
  const [alone] = item.members?.length === 1 ? item.members.map(([at]) => run.screens[at]) : [item];
  const heading = item.members ? `On ${counted(rows.length, "screen")}` : item.summary;
  const list = element("ol.rows");
  for (const node of rows) list.append(node);
  fill($("details"), element("h3", {}, heading), filmStrip(alone), element("div", { id: "notes" }), list);
  $("details").scrollTo(0, 0);
  for (const node of [...list.querySelectorAll(".close-up")].slice(0, AT_ONCE)) drawCloseUp(node);
  if (item.members) return pickRow(rows[0]);
  showScreen(item, null);
  showNotes(item);
  const first = rows[0]?.entry;
  if (first?.status === "fail") [first, null].forEach((entry) => light(entry, true));
}

function showNotes(screen) {
  const stale = screen.state === "stale" && "What this was held against has changed since. Run the check again.";
  fill($("notes"), [stale, ...screen.notes].filter(Boolean).map((note) => element("p.notice", {}, note)));
}

function pickRow(node) {
  $("details").querySelector("[aria-current]")?.removeAttribute("aria-current");
  node.ariaCurrent = "true";
  showScreen(node.screen, node.entry);
  showNotes(node.screen);
}

function stepRow(by) {
  const rows = [...$("details").querySelectorAll(".rows > li")];
  const next = rows[clamp(rows.findIndex((node) => node.ariaCurrent) + by, 0, rows.length - 1)];
  if (!next) return;
  pickRow(next);
  reveal(next, $("details"));
}
