// Where a WebDriver has no network events: notes each fetch and XMLHttpRequest of the page from now on, in every frame
// that this one may enter. Each call gives what has happened since the last.
() => {
  const KEY = Symbol.for("olhos.requests");
  const MOST_EVENTS = 5000;
  const isNew = !window[KEY];
  const log = (window[KEY] ??= { events: [], count: 0, sent: new WeakMap(), open: new Map() });
  const note = (name, id, ...facts) => {
    if (name === "end") log.open.delete(id);
    if (log.events.push([name, id, performance.now(), ...facts]) > MOST_EVENTS) log.events.shift();
  };
  const later = (work) => {
    const { port1, port2 } = new MessageChannel(); // a test may have stopped the timers
    port1.onmessage = () => (port1.close(), work());
    port2.postMessage(0);
  };

  function watch(frame) {
    const wrap = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));
    const begin = (kind, method, url, body) => {
      const id = `${performance.timeOrigin} ${++log.count}`;
      log.open.set(id, [frame, frame.document]);
      const text = typeof body === "string" ? body.slice(0, 4096) : body ? id : "";
      const address = URL.canParse(url, frame.document.baseURI) ? new URL(url, frame.document.baseURI).href : "";
      note("begin", id, kind, String(method).toUpperCase(), address, text);
      return id;
    };
    wrap(frame, "fetch", (original, self, given) => {
      const [resource, options] = given;
      const method = options?.method ?? resource?.method ?? "GET";
      const id = begin("fetch", method, resource?.url ?? resource, options?.body ?? resource?.body);
      const answered = (response) => {
        log.sent.set(response, id);
        // A body that the page has not asked for whole by then is a stream, or goes unread.
        later(() => log.sent.has(response) && note("end", id, response.status));
        return response;
      };
      return Reflect.apply(original, self, given).then(
        answered,
        (error) => (note("end", id, 0), Promise.reject(error)),
      );
    });
    for (const name of ["json", "text", "blob", "arrayBuffer", "formData"]) {
      wrap(frame.Response.prototype, name, (original, self, given) => {
        const whole = Reflect.apply(original, self, given);
        const id = log.sent.get(self);
        return log.sent.delete(self) ? whole.finally(() => note("end", id, self.status)) : whole;
      });
    }
    const { prototype } = frame.XMLHttpRequest;
    wrap(prototype, "open", (original, self, given) => {
      if (log.open.has(log.sent.get(self)?.id)) note("end", log.sent.get(self).id, 0);
      log.sent.set(self, given.slice(0, 2));
      return Reflect.apply(original, self, given);
    });
    wrap(prototype, "send", (original, self, given) => {
      const result = Reflect.apply(original, self, given);
      const opened = log.sent.get(self);
      if (!opened || self.readyState === self.DONE) return result;
      const id = (opened.id = begin("xhr", ...opened, given[0]));
      const header = (name) => [name, self.getResponseHeader(name)];
      const headers = () => Object.fromEntries(["content-type", "content-length"].map(header));
      self.addEventListener("progress", () => note("respond", id, self.status, headers()), { once: true });
      self.addEventListener("loadend", () => note("end", id, self.status), { once: true });
      return result;
    });
  }

  const documentOf = (frame) => {
    try {
      return frame.closed ? null : frame.document;
    } catch {
      return null; // it is of another origin
    }
  };
  (function enter(frame) {
    if (!documentOf(frame)) return;
    if (!frame.XMLHttpRequest[KEY]) watch(frame);
    frame.XMLHttpRequest[KEY] = true;
    for (let index = 0; index < frame.length; index++) enter(frame[index]);
  })(window);
  for (const [id, [frame, asking]] of log.open) if (documentOf(frame) !== asking) note("end", id, 0);

  const now = performance.now();
  const events = log.events.splice(0).map(([name, id, time, ...facts]) => [name, id, (now - time) / 1000, ...facts]);
  return { isNew, events, open: [...log.open.keys()] };
}
