const VIEWS = { Slider: sliderView, "Side by side": sideView, Difference: differenceView };
const SIDES = ["earlier", "picture"];

// `split` is the share of the slider's picture that shows the new one.
const viewer = { view: "Side by side", split: 50, screen: null, entry: null };

function showScreen(screen, entry) {
  const another = viewer.screen !== screen;
  Object.assign(viewer, { screen, entry });
  if (another) drawViewer();
  light(entry, true);
}

function setView(view) {
  viewer.view = view;
  drawViewer();
  light(viewer.entry, true);
}

function drawViewer() {
  const { screen, view } = viewer;
  const names = screen.earlier ? Object.keys(VIEWS) : [];
  fillChoices($("views"), names.map((name) => choice(name, null, name === view, () => setView(name))));
  const isWide = screen.earlier && view === "Side by side" && screen.picture.width > 500;
  document.body.dataset.layout = screen.picture ? (isWide ? "wide" : "") : "text";
  resizing.disconnect();
  const [legend, panes] = screen.earlier ? VIEWS[view](screen) : [[], screen.picture && [sidePane(screen, "picture")]];
  fill($("legend"), legend);
  fill($("window"), panes);
  fill($("caption"), screen.target && [element("bdi", {}, screen.target), " · "], dotted(screen.view, screen.time));
}

const sideName = (screen, side) => element(`span.side.${side}`, {}, screen.sides[SIDES.indexOf(side)]);

/** A picture under its name, with its numbers beside it. It scrolls by itself. */
function pane(screen, side, names, ...layers) {
  const stage = surface("div.stage", areaOf(screen), ...layers);
  const sheet = element("div.sheet", { tabIndex: 0, role: "group", ariaLabel: "Screenshot" }, element("div", {}, margin(side, screen), stage));
  return element("div.pane", { style: `--width: ${areaOf(screen)[2]}px` }, names && element("div.names", {}, names), sheet);
}

const layer = (screen, side) => element(`div.layer.${side}`, {}, image(screen[side], areaOf(screen)), boxLayer(side, screen));

function sidePane(screen, side) {
  const name = screen.earlier ? sideName(screen, side) : screen.gone && sideName(screen, "earlier");
  return pane(screen, side, name, layer(screen, side));
}

function sliderView(screen) {
  const names = SIDES.map((side) => sideName(screen, side));
  const node = pane(screen, "earlier", names, layer(screen, "picture"), layer(screen, "earlier"), element("div.divider"));
  const [stage, margins] = [node.querySelector(".stage"), [node.querySelector(".margin"), margin("picture", screen)]];
  stage.after(margins[1]);
  node.classList.add("sliding");
  const ariaLabel = `Share of the picture that shows: ${screen.sides[1]}`;
  const slider = element("input", { type: "range", id: "split", value: viewer.split, step: 1, ariaLabel });
  const slide = (share) => {
    slider.value = share;
    viewer.split = slider.valueAsNumber;
    node.style.setProperty("--split", `${100 - viewer.split}%`);
    for (const [at, end] of [100, 0].entries()) {
      names[at].hidden = viewer.split === end;
      margins[at].style.opacity = Number(viewer.split !== end);
    }
  };
  slider.oninput = () => slide(slider.value);
  stage.onpointerdown = stage.onpointermove = (event) => {
    const { right, width } = stage.getBoundingClientRect();
    if (event.buttons === 1) slide((100 * (right - event.clientX)) / width);
  };
  slide(viewer.split);
  const [before, after] = screen.sides.map((name, at) => element("button.link", { onclick: () => slide(100 * at) }, name));
  return [[before, slider, after], [node]];
}

/** Each picture is scrolled to its own box, and from there the two scroll together. */
function sideView(screen) {
  const panes = SIDES.map((side) => sidePane(screen, side));
  const sheets = panes.map((node) => node.querySelector(".sheet"));
  for (const [at, sheet] of sheets.entries()) {
    sheet.onscroll = () => {
      const [left, top] = sheet.rested ?? [0, 0];
      sheets[1 - at].scrollBy(sheet.scrollLeft - left, sheet.scrollTop - top);
      sheets.forEach(rest);
    };
  }
  return [[], panes];
}

const rest = (sheet) => (sheet.rested = [sheet.scrollLeft, sheet.scrollTop]);

function differenceView(screen) {
  const [legend, blank] = [element("span", {}, "Comparing…"), element("div.loading")];
  const name = element("span.side", {}, `${screen.sides[1]}, with what differs from ${screen.sides[0]}`);
  difference(screen).then(
    ({ canvas, changed, share, reduced }) => {
      blank.replaceWith(canvas);
      const percent = share < 0.0001 && changed ? "under 0.01" : (100 * share).toFixed(2);
      const how = `${counted(changed, "pixel")} changed${reduced ? " at a reduced size" : ""}, ${percent}% of the screen`;
      fill(legend, element("span.colour", { style: "--colour: #f0a" }), how);
    },
    () => (fill(legend), blank.replaceWith(lost("A picture could not be loaded."))),
  );
  return [[legend], [pane(screen, "picture", name, blank, boxLayer("picture", screen))]];
}

/** Show all of one picture, then all of the other: the eye finds what jumps. */
function flip() {
  if (!viewer.screen.earlier) return;
  viewer.split = viewer.view === "Slider" && viewer.split === 0 ? 100 : 0;
  if (viewer.view !== "Slider") return setView("Slider");
  $("split").value = viewer.split;
  $("split").oninput();
}

/** Pick out one entry's boxes, or with null show them all alike. */
function light(entry, scroll = false) {
  for (const node of $("window").querySelectorAll(".marks, .tag")) node.classList.toggle("lit", node.entry === entry);
  for (const sheet of scroll ? $("window").querySelectorAll(".sheet") : []) {
    const first = sheet.querySelector(".lit > .frame");
    if (first) reveal(first, sheet, true);
    rest(sheet);
  }
}
