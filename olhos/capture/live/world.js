// Stands in for an isolated world: it runs `work` with a global object of our own, and with real timers even where
// Playwright has stopped the page's clock. Returns JSON, in which an element appears as DevTools would give it.
async (work, deep) => {
  const world = (window[Symbol.for("olhos.world")] ??= { ids: new WeakMap(), count: 0 });
  const idOf = (node) => world.ids.get(node) ?? (world.ids.set(node, ++world.count), world.count);
  const clock = window.__pwClock?.builtins ?? window;
  const result = await work({
    globalThis: world,
    idOf,
    performance: clock.performance,
    setTimeout: clock.setTimeout.bind(window),
    requestAnimationFrame: clock.requestAnimationFrame.bind(window),
  });
  const described = (value) => {
    if (Array.isArray(value)) return { type: "array", value: value.map(described) };
    return value?.nodeType ? { type: "node", value: { backendNodeId: idOf(value) } } : { type: typeof value, value };
  };
  return JSON.stringify(deep ? { deepSerializedValue: described(result) } : { value: result });
}
