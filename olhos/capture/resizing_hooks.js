// Runs in the page's own world before its scripts, in a tab that is about to be resized many times. It tells
// resizing.js what those scripts do about the width, and spares the wait for the ones that put their work off.
(() => {
  const LONGEST_DELAY_MS = 1000;
  const ROUNDS = 3; // of timers that set further timers
  const queries = new Set();
  const sources = new Set();
  const delayed = new Map();
  let listens = false;
  let resizing = false;
  let skipped = 0;

  const wrap = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));
  const watch = (owner, name, note) =>
    wrap(owner, name, (original, self, given) => (note(self, ...given), Reflect.apply(original, self, given)));

  const listen = addEventListener.bind(window);
  watch(window, "matchMedia", (_, query) => queries.add(String(query)));
  watch(MediaQueryList.prototype, "addListener", () => (listens = true));
  watch(ResizeObserver.prototype, "observe", () => (listens = true));
  watch(EventTarget.prototype, "addEventListener", (target, type, listener) => {
    if (type === "resize" && typeof listener === "function") sources.add(Function.prototype.toString.call(listener));
    listens ||= type === "resize" || target instanceof MediaQueryList;
  });
  const onchange = Object.getOwnPropertyDescriptor(MediaQueryList.prototype, "onchange");
  watch(onchange, "set", () => (listens = true));
  Object.defineProperty(MediaQueryList.prototype, "onchange", onchange);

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
  for (const clock of [Date, Performance.prototype]) wrap(clock, "now", (original, self) => original.call(self) + skipped);

  listen("resize", () => (resizing = true), true);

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
    const told = { listens: listens || Boolean(window.onresize), queries: [...queries], handlers };
    dispatchEvent(new CustomEvent("olhos:told", { detail: JSON.stringify(told) }));
  });
})();
