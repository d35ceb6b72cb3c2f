// Scrolls the window from tile to tile. What is fixed or sticky is held where it was on the page, as the DOM was read.
async (task, x, y) => {
  const KEY = Symbol.for("olhos.tiles");
  const page = document.scrollingElement ?? document.documentElement;
  const moveTo = (left, top) => scrollTo({ left, top, behavior: "instant" });
  const placeOf = (element) => {
    const { left, top } = element.getBoundingClientRect();
    return [left + scrollX, top + scrollY];
  };
  const pinnedIn = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) => [
      ...(/fixed|sticky/.test(getComputedStyle(element).position) ? [element] : []),
      ...(element.shadowRoot ? pinnedIn(element.shadowRoot) : []),
    ]);

  if (task === "begin") {
    const places = new Map(pinnedIn(document).map((element) => [element, placeOf(element)]));
    const start = [scrollX, scrollY];
    moveTo(-page.scrollWidth, scrollY); // a page written from right to left begins left of its origin
    window[KEY] = { places, start, shifts: [], leftEdge: scrollX };
    return [Math.floor(visualViewport.width), Math.floor(visualViewport.height), devicePixelRatio];
  }
  const { places, start, shifts, leftEdge } = window[KEY];
  while (shifts.length) shifts.pop().cancel();
  if (task === "end") {
    moveTo(...start);
    return delete window[KEY];
  }
  const nextFrame = () => new Promise((done) => (requestAnimationFrame(done), setTimeout(done, 100)));
  moveTo(x + leftEdge, y);
  await nextFrame();
  for (const element of pinnedIn(document)) {
    const [now, then] = [placeOf(element), places.get(element)];
    if (then && Math.hypot(then[0] - now[0], then[1] - now[1]) < 0.5) continue;
    // One that the page has pinned since is not in the regions, and must not cover any.
    const style = then ? { translate: `${then[0] - now[0]}px ${then[1] - now[1]}px` } : { visibility: "hidden" };
    shifts.push(element.animate([style, style], { duration: 1, fill: "both", composite: then ? "add" : "replace" }));
  }
  await nextFrame();
  return [scrollX - leftEdge, scrollY];
}
