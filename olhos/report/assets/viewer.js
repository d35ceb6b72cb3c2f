const VIEWS = { Slider: sliderView, "Side by side": sideView, Difference: differenceView };

const viewer = { view: "Slider", split: 50, screen: null, entry: null };

function showScreen(screen, entry) {
  const another = viewer.screen !== screen;
  Object.assign(viewer, { screen, entry });
  if (another) {
    drawViewer();
    $("window").scrollTo(0, 0);
  }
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
  document.body.dataset.view = screen.earlier ? view : "";
  const [legend, stages] = screen.earlier ? VIEWS[view](screen) : [[], [pictureStage(screen, screen.picture)]];
  fill($("legend"), legend);
  fill($("window"), stages);
  const size = `${Math.round(screen.picture.width)}×${Math.round(screen.picture.height)}`;
  fill($("caption"), screen.target && [element("bdi", {}, screen.target), " · "], `${size} · ${screen.time}`);
}

function stage(screen, ...layers) {
  const area = areaOf(screen);
  const marks = screen.entries.map((entry, at) => {
    const drawn = frames(entry.boxes, area);
    const [, top] = entry.boxes[0] ?? [];
    drawn[0]?.append(element(top < 40 ? "span.tag.below" : "span.tag", {}, String(at + 1)));
    return element(`div.marks.${entry.status}`, { entry }, drawn);
  });
  // The first entry matters most, so it is painted last.
  return surface("div.stage", area, ...layers, element("div.boxes", { ariaHidden: "true" }, marks.reverse()));
}

const pictureStage = (screen, picture) => stage(screen, image(picture, areaOf(screen)));

function sliderView(screen) {
  const area = areaOf(screen);
  const earlier = element("div.earlier", {}, image(screen.earlier, area));
  const node = stage(screen, image(screen.picture, area), earlier, element("div.divider"));
  const ariaLabel = `Share of the picture that shows: ${screen.sides[0]}`;
  const slider = element("input", { type: "range", id: "split", value: viewer.split, step: 1, ariaLabel });
  slider.oninput = () => node.style.setProperty("--split", `${(viewer.split = slider.valueAsNumber)}%`);
  node.onpointerdown = node.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    const { left, width } = node.getBoundingClientRect();
    slider.value = (100 * (event.clientX - left)) / width;
    slider.oninput();
  };
  slider.oninput();
  return [[element("span", {}, screen.sides[0]), slider, element("span", {}, screen.sides[1])], [node]];
}

function sideView(screen) {
  const halves = [screen.earlier, screen.picture].map((picture) => element("div.half", {}, pictureStage(screen, picture)));
  for (const [at, half] of halves.entries()) {
    half.onscroll = () => (halves[1 - at].scrollLeft = half.scrollLeft);
  }
  return [screen.sides.map((side) => element("span.side", {}, side)), halves];
}

function differenceView(screen) {
  const [legend, node] = [element("span", {}, "Comparing…"), stage(screen)];
  difference(screen).then(
    ({ canvas, changed, share, reduced }) => {
      node.prepend(canvas);
      const percent = share < 0.0001 && changed ? "under 0.01" : (100 * share).toFixed(2);
      const how = `${counted(changed, "pixel")} changed${reduced ? " at a reduced size" : ""}, ${percent}% of the screen`;
      fill(legend, element("span.colour", { style: "--colour: #f0a" }), how);
    },
    () => fill(legend, "A picture could not be loaded."),
  );
  return [[legend], [node]];
}

/** Show all of one picture, then all of the other: the eye finds what jumps. */
function flip() {
  if (!viewer.screen.earlier) return;
  viewer.split = viewer.view === "Slider" && viewer.split === 100 ? 0 : 100;
  if (viewer.view !== "Slider") return setView("Slider");
  $("split").value = viewer.split;
  $("split").oninput();
}

/** Pick out one entry's boxes, or with null show them all alike. */
function light(entry, scroll = false) {
  for (const marks of $("window").querySelectorAll(".marks")) {
    marks.classList.toggle("lit", marks.entry === entry);
    const first = scroll && marks.entry === entry && marks.firstElementChild;
    if (first) for (const pane of [marks.closest(".half"), $("window")].filter(Boolean)) reveal(first, pane, true);
  }
}
