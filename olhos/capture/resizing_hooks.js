// Runs in the page's own world before its scripts, in a tab that is about to be resized many times. It tells
// resizing.js what those scripts do about the width, and spares the wait for the ones that put their work off.
(() => {
  const LONGEST_DELAY_MS = 1000;
  const NARROWEST = 100; // px; that a sweep goes to
  const ROUNDS = 3; // of timers that set further timers
  const MOST_READINGS = 50; // that are traced to their place in a script, as the page loads and at each resize
  // Each query, and each place in a script that reads the window's width, with whether a resize comes back to it.
  const queries = new Map();
  const readers = new Map();
  let readings = 0;
  const sources = new Set();
  const delayed = new Map();
  let listens = false;
  let resizing = false;
  let skipped = 0;

  const wrap = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));
  const watch = (owner, name, note) =>
    wrap(owner, name, (original, self, given) => (note(self, ...given), Reflect.apply(original, self, given)));

  const readWidth = Object.getOwnPropertyDescriptor(window, "innerWidth").get.bind(window);
  const listen = addEventListener.bind(window);
  const note = (known, key, isFollowed) => known.set(key, known.get(key) || isFollowed);
  const follow = (query) => note(queries, query.media, (listens = true));

  function watchAccessor(owner, name, accessor, note) {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    watch(property, accessor, note);
    Object.defineProperty(owner, name, property);
  }

  function noteReader() {
    if (readings++ >= MOST_READINGS) return;
    const place = String(new Error().stack).match(/(?:https?|file):\/\/.*:\d+:\d+/); // these hooks have no address
    if (place) note(readers, place[0], resizing);
  }

  watchAccessor(window, "innerWidth", "get", noteReader);
  watchAccessor(Element.prototype, "clientWidth", "get", (of) => /^(html|body)$/.test(of?.localName) && noteReader());
  watchAccessor(MediaQueryList.prototype, "matches", "get", (query) => note(queries, query.media, resizing));
  watchAccessor(MediaQueryList.prototype, "onchange", "set", follow);
  watch(MediaQueryList.prototype, "addListener", follow);
  watch(ResizeObserver.prototype, "observe", () => (listens = true));
  watch(EventTarget.prototype, "addEventListener", (target, type, listener) => {
    if (type === "resize" && typeof listener === "function") sources.add(Function.prototype.toString.call(listener));
    if (target instanceof MediaQueryList) follow(target);
    listens ||= type === "resize";
  });

  wrap(window, "setTimeout", (original, self, [callback, delay, ...rest]) => {
    if (!resizing || typeof callback !== "function" || delay > LONGEST_DELAY_MS) {
      return original.call(self, callback, delay, ...rest);
    }
    const run = () => (delayed.delete(id), callback.apply(window, rest));
    const id = original.call(self, run, delay);
    delayed.set(id, { run, delay: Number(delay) || 0 });
    return id;
  });
  for (const name of ["clearTimeout", "clearInterval"]) watch(window, name, (_, id) => delayed.delete(id));
  // A debounce looks at the clock to see whether its time has come.
  for (const clock of [Date, Performance.prototype]) wrap(clock, "now", (now, self) => now.call(self) + skipped);

  // A screenshot of the full page shrinks the window to a dot and back, which no script should take for a resize.
  let width = readWidth();
  function onResize(event) {
    if (!event.isTrusted || window !== top) return;
    if (readWidth() === width || readWidth() < NARROWEST) return event.stopImmediatePropagation();
    [width, resizing, readings] = [readWidth(), true, 0];
  }
  listen("resize", onResize, true);

  listen("olhos:hurry", () => {
    for (let round = 0; round < ROUNDS && delayed.size; round++) {
      const due = [...delayed].sort(([, one], [, other]) => one.delay - other.delay);
      skipped += due.at(-1)[1].delay;
      for (const [id, { run }] of due) {
        if (!delayed.has(id)) continue;
        clearTimeout(id);
        try {
          run();
        } catch (error) {
          reportError(error);
        }
      }
    }
    delayed.clear();
    resizing = false;
  });

  // Only plain values pass from one world to another.
  listen("olhos:scripts", () => {
    const handlers = [...sources, String(window.onresize ?? "")];
    const told = { queries: [...queries], readers: [...readers], handlers };
    told.listens = listens || Boolean(window.onresize);
    dispatchEvent(new CustomEvent("olhos:told", { detail: JSON.stringify(told) }));
  });
})();
