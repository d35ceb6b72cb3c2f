// Runs in the page's own world before its scripts, in tabs that olhos opens. It answers page.js, which cannot see
// timers from its isolated world, by cancelling the event "olhos:idle" while the page has work coming up.
(() => {
  const SOON_MS = 500;
  const POLLING_RUNS = 3; // a timer that has come round this often is a loop, which never ends
  const SKIP_MS = 500;
  const MOST_SKIPPED_MS = 2000;
  const pending = new Set();
  const runs = new Map();
  const sourceOf = Function.prototype.toString;
  let framesAsked = 0;
  let framesSeen = 0;
  let skipped = 0;

  const wrap = (name, apply) => (window[name] = new Proxy(window[name], { apply }));

  wrap("setTimeout", (original, self, [callback, delay, ...rest]) => {
    if (typeof callback !== "function" || delay > SOON_MS) return original.call(self, callback, delay, ...rest);
    const key = `${delay} ${sourceOf.call(callback).slice(0, 200)}`;
    const id = original.call(self, function (...given) {
      pending.delete(id);
      if (runs.size < 1000) runs.set(key, (runs.get(key) ?? 0) + 1);
      return callback.apply(this, given);
    }, delay, ...rest);
    if ((runs.get(key) ?? 0) < POLLING_RUNS) pending.add(id);
    return id;
  });
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(name, (original, self, given) => (pending.delete(given[0]), original.apply(self, given)));
  }
  wrap("requestAnimationFrame", (original, self, [callback]) => {
    framesAsked++;
    return original.call(self, typeof callback === "function" ? (time) => callback(time + skipped) : callback);
  });

  // A scripted animation is hurried to its end by moving the clocks on, as if the machine had dropped frames.
  for (const clock of [Date, Performance.prototype]) {
    clock.now = new Proxy(clock.now, { apply: (original, self) => original.call(self) + skipped });
  }
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (original, given, kind) =>
      Reflect.construct(original, given.length || !skipped ? given : [original.now()], kind),
  });

  // A screenshot of the full page shrinks the window to a dot and back. Only the first listener can keep that from the
  // page, which would take it for a resize.
  let size = `${innerWidth} ${innerHeight}`;
  const onResize = (event) => {
    const now = `${innerWidth} ${innerHeight}`;
    if (!event.isTrusted || window !== top) return;
    if (now === size || now === "1 1") return event.stopImmediatePropagation();
    size = now;
  };
  addEventListener("resize", onResize, true);

  addEventListener("olhos:idle", (event) => {
    const { hasCanvas, finish } = event.detail;
    // Drawing on a canvas is the one kind of scripted motion that no mutation reveals.
    const drawing = hasCanvas && framesAsked !== framesSeen;
    framesSeen = framesAsked;
    if (drawing && finish) skipped = Math.min(skipped + SKIP_MS, MOST_SKIPPED_MS);
    if (pending.size || drawing) event.preventDefault();
  });
})();
