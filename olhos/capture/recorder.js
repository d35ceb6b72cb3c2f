// Describes the page in each frame that the browser draws of it after a change, and keeps the descriptions until they
// are fetched. It runs in the page, so it goes on while the test's thread is inside a driver call or asleep.
// `describerOf` gives snapshot.js for a window. It changes no node; `stop` puts back the functions that it wraps.
(describerOf, { key, styleNames, masks }) => {
  const KEY = Symbol.for(key);
  const MOST_FRAMES = 600;
  const MOST_CHARACTERS = 1e8;
  const SHORTEST_STATE_MS = 100;
  const POLL_MS = 30;
  const STEP = 8; // pixels that a thing must move to be somewhere else
  const LARGEST_ORNAMENT = 64;
  const [SHORTEST_TIMER_MS, LONGEST_TIMER_MS] = [200, 2000];
  const ENDING_MS = 3000;
  const EVENTS = "input change invalid focusin focusout mouseover scroll resize toggle load error hashchange".split(" ");
  if (window !== top || window[KEY]) return;

  const clock = window.__pwClock?.builtins ?? window; // real timers, even where Playwright has stopped the page's
  const [{ performance }, onFrame, later] = [clock, clock.requestAnimationFrame.bind(window), clock.setTimeout.bind(window)];
  const now = () => performance.timeOrigin + performance.now();
  const ids = new WeakMap();
  let count = 0;
  const idOf = (node) => ids.get(node) ?? (ids.set(node, ++count), count);
  const listening = new AbortController();
  const [closedHosts, wrappedDocuments, timers] = [new WeakSet(), new WeakSet(), new Map()];
  const [frames, gaps, waiting] = [[], new Map(), []];
  let [roots, elements, written] = [[], [], new Set()];
  let [isChanged, lastDescription, lastSigns, characters, refused] = [true, "", "", 0, null];
  let [changedAt, drawnAt, polledAt] = [now(), now(), 0];
  let [wasMoving, playing] = [false, []];

  const addGap = (why, at = now()) => gaps.has(why) || gaps.set(why, at);
  const mutations = new MutationObserver(() => (isChanged = true));

  function onEvent({ type, target }) {
    isChanged = true;
    if (type === "invalid" && !refused?.matches(":focus")) later(() => target.matches(":focus") && ((refused = target), (isChanged = true)));
    if (type === "input" || (type === "focusout" && target === refused)) refused = null;
  }
  const onLeaving = () => addGap("the page navigated");
  const onHiding = () => document.hidden && addGap("the page was hidden, so the browser drew nothing");

  // `after` is given the receiver, the arguments and the result.
  function wrap(owner, name, { before, after }) {
    const original = owner[name];
    const apply = (_, self, given) => {
      before?.(...given);
      const result = Reflect.apply(original, self, given);
      after?.(self, given, result);
      return result;
    };
    const wrapped = (owner[name] = new Proxy(original, { apply }));
    listening.signal.addEventListener("abort", () => {
      try {
        if (owner[name] === wrapped) owner[name] = original;
      } catch {} // the frame has gone to another origin
    });
  }

  function onShadowRoot(host, _, { mode }) {
    isChanged = true;
    if (mode === "closed") closedHosts.add(host);
  }

  const onDialog = (text = "") => lastDescription && frames.push([now(), lastDescription, String(text).slice(0, 2000)]);

  // A debounce has yet to show its outcome. A timer that is set again as it fires is a loop, which never will.
  function onTimer(_, [callback, delay], id) {
    if (!(delay > SHORTEST_TIMER_MS && delay <= LONGEST_TIMER_MS)) return;
    const [at, kind] = [now(), `${delay} ${String(callback).slice(0, 200)}`];
    let isLoop = false;
    for (const [other, timer] of timers) {
      isLoop ||= timer.kind === kind && timer.due <= at + 2 && at - timer.due < SHORTEST_STATE_MS;
      if (at - timer.due > SHORTEST_STATE_MS) timers.delete(other);
    }
    timers.set(id, { kind, isLoop, due: at + Number(delay) });
  }

  function wrapWindow(view) {
    wrappedDocuments.add(view.document);
    wrap(view.Element.prototype, "attachShadow", { after: onShadowRoot });
    for (const name of ["alert", "confirm", "prompt"]) wrap(view, name, { before: onDialog });
    if (view !== window) return;
    wrap(view, "setTimeout", { after: onTimer });
    wrap(view, "clearTimeout", { before: (id) => timers.delete(id) });
  }

  // Finds every document and open shadow root, and listens to them. Doing so twice does no harm.
  function survey() {
    [roots, elements, written] = [[document], [], new Set()];
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const root of roots) {
      if (root.defaultView && !wrappedDocuments.has(root)) wrapWindow(root.defaultView);
      mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
      // A window hears no load event of an element, and a document none of its window's.
      for (const type of EVENTS) for (const each of [root, root.defaultView]) each?.addEventListener(type, onEvent, options);
      for (const element of root.querySelectorAll("*")) {
        elements.push(element);
        if (element.shadowRoot) roots.push(element.shadowRoot);
        if (element.contentDocument?.documentElement) roots.push(element.contentDocument);
        for (let child = element.firstChild; child; child = child.nextSibling) {
          if (child.nodeType === 3 && child.data.trim()) written.add(element);
        }
      }
    }
    addEventListener("pagehide", onLeaving, options);
    addEventListener("visibilitychange", onHiding, options);
  }

  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const running = () => roots.flatMap((root) => root.getAnimations()).filter((one) => one.playState === "running" && one.effect?.target);

  function placeOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height].map((side) => Math.round(side / STEP)).join();
  }

  const coarse = (colours) => colours.replace(/[\d.]+/g, (part) => Math.round(part > 1 ? part / 96 : 2 * part));

  // Coarse, so that a fade is described a few times and a turning spinner once.
  function looksOf({ effect: { target, pseudoElement } }) {
    const style = getComputedStyle(target, pseudoElement);
    const { width, height } = target.getBoundingClientRect();
    const hasWords = pseudoElement ? /^"[^"]/.test(style.content) : target.textContent.trim();
    const strength = [0.05, 0.5, 0.9].filter((step) => style.opacity > step).length;
    const colours = coarse(style.color + style.backgroundColor);
    if (!hasWords && Math.max(width, height) < LARGEST_ORNAMENT) return `${strength > 0}${style.visibility}`;
    const rest = pseudoElement && hasWords ? style.content + style.transform + style.width + style.height : "";
    return [strength, style.visibility, colours, style.clipPath, style.filter, style.zIndex, rest, placeOf(target)].join();
  }

  // What can change with no mutation and no event: by an animation, a style sheet, or a field's property.
  function signs(animations) {
    const found = [location.href, document.fonts.status, ...animations.map(looksOf)];
    for (const root of roots) {
      for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
        found.push(sheet.disabled, sheet.href ?? sheet.cssRules.length);
      }
    }
    for (const element of elements) {
      const shows = isShown(element);
      found.push(shows && written.has(element) ? placeOf(element) + coarse(getComputedStyle(element).color) : shows);
      if (element.validity) found.push(element.value, element.checked, element.indeterminate, element.validity.valid);
      if (element.contentDocument) found.push(idOf(element.contentDocument.documentElement ?? element));
    }
    return found.join();
  }

  const isInSight = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return isShown(element) && right > Math.max(0, left) && bottom > Math.max(0, top) && left < innerWidth && top < innerHeight;
  };

  // The compositor plays these alone, so they may show and hide words while the page's thread is busy.
  function playedAlone(animations) {
    const hides = ({ opacity, transform = "", translate, scale, filter, clipPath }) =>
      opacity < 0.05 || translate || scale < 0.5 || filter || clipPath || /translate|matrix|rotate[XY3]|scale\w*\([^)]*0/.test(transform);
    return animations.flatMap(({ effect, currentTime }) => {
      const keyframes = effect.getKeyframes();
      if (!keyframes.some(hides) || !effect.target.textContent.trim()) return [];
      const { delay, iterations } = effect.getComputedTiming();
      const isOneWay = keyframes.length <= 2 && iterations <= 1;
      return [{ target: effect.target, startsIn: delay - currentTime, isOneWay, wasInSight: isInSight(effect.target) }];
    });
  }

  // A one-way move shows nothing that its ends do not, unless it is out of sight at both.
  const mayHaveFlashed = (stall) =>
    stall >= SHORTEST_STATE_MS &&
    playing.some(({ target, startsIn, isOneWay, wasInSight }) => {
      return stall - Math.max(0, startsIn) >= SHORTEST_STATE_MS && !(isOneWay && (wasInSight || isInSight(target)));
    });

  function select(selector) {
    const inside = (hosts, step) => hosts.flatMap((root) => [...(root?.querySelectorAll(step) ?? [])]);
    const [outer, ...inner] = selector.split(" >>> ");
    const among = roots.filter((root) => (root.ownerDocument ?? root) === document);
    return inner.reduce((hosts, step) => inside(hosts.map((host) => host.shadowRoot), step), inside(among, outer));
  }

  function boxOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height];
  }

  function describeWindow(view) {
    const inner = elements.filter((one) => one.ownerDocument === view.document && roots.includes(one.contentDocument) && isShown(one));
    const frames = inner.map((owner) => [idOf(owner), describeWindow(owner.contentWindow)]);
    return { reply: describerOf(view)({ styleNames, idOf }), frames };
  }

  // Colours that a snapshot lacks: of a drawing's first shape, and of what lies behind the top layer.
  function paintOf(element) {
    if (element.localName === "svg") {
      const { fill, stroke } = getComputedStyle(element.querySelector("path, circle, rect, use") ?? element);
      return fill === "none" ? stroke : fill;
    }
    const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(element, "::backdrop");
    return backgroundImage === "none" && (backdropFilter ?? "none") === "none" ? backgroundColor : "picture";
  }

  function describe() {
    const matching = (selector) => elements.filter((element) => element.matches(selector));
    const fields = matching("input, select, textarea");
    const among = (selector) => fields.filter((field) => field.matches(selector));
    const schemes = getComputedStyle(document.documentElement).colorScheme.replace("normal", "") ||
      (document.querySelector("meta[name=color-scheme]")?.content ?? "");
    return JSON.stringify({
      ...describeWindow(window),
      url: location.href,
      title: document.title,
      language: document.documentElement.lang ?? "",
      window: [scrollX, scrollY, innerWidth, innerHeight],
      isDark: /dark/.test(schemes) && (!/light/.test(schemes) || matchMedia("(prefers-color-scheme: dark)").matches),
      focused: roots.flatMap((root) => root.activeElement ?? []).filter((one) => one.localName !== "body" && !one.shadowRoot?.activeElement).map(idOf),
      mixed: among('[type="checkbox"]:indeterminate').map(idOf),
      malformed: among(":invalid").filter((field) => !field.validity.valueMissing).map(idOf),
      refused: CSS.supports("selector(:user-invalid)") ? among(":user-invalid").map(idOf) : [],
      broken: elements.filter((one) => one.localName === "img" && one.complete && !one.naturalWidth).map((one) => one.currentSrc),
      fonts: [...document.fonts].filter(({ status }) => status === "loading").map(({ family }) => family.replaceAll('"', "").toLowerCase()),
      paints: matching("svg, :modal, :popover-open, :fullscreen").map((element) => [idOf(element), paintOf(element)]),
      masks: masks.flatMap(select).map((element) => [boxOf(element), idOf(element)]),
      unread: elements.filter((one) => (closedHosts.has(one) || one === refused) && isShown(one)).map(boxOf),
    });
  }

  function record() {
    const [before, at] = [drawnAt, (drawnAt = now())];
    const animations = running();
    if (mayHaveFlashed(at - before)) addGap("an animation played on while the page was too busy to be read", before);
    playing = playedAlone(animations);
    isChanged ||= mutations.takeRecords().length > 0;
    if (isChanged) survey();
    else if (!animations.length && !wasMoving && at - polledAt < POLL_MS) return;
    wasMoving = animations.length > 0;
    const present = signs(isChanged ? running() : animations);
    polledAt = at;
    if (!isChanged && present === lastSigns) return;
    if (!isChanged) survey();
    [isChanged, lastSigns] = [false, present];
    const description = describe();
    if (description === lastDescription) return;
    frames.push([at, (lastDescription = description)]);
    changedAt = at;
    if (frames.length > MOST_FRAMES || (characters += description.length) > MOST_CHARACTERS) {
      addGap("the page changed more often than can be kept: watch fewer steps at a time");
      listening.abort();
    }
  }

  // A new ResizeObserver is called last of all before the browser paints: after the page's own frame callbacks.
  function onEachFrame() {
    if (listening.signal.aborted) return;
    onFrame(onEachFrame);
    if (!document.documentElement) return;
    const beforePaint = new ResizeObserver(() => {
      beforePaint.disconnect();
      try {
        if (!listening.signal.aborted) record();
      } catch (error) {
        addGap(`a frame could not be read (${error.name})`);
      }
      for (const done of waiting.splice(0)) done();
    });
    beforePaint.observe(document.documentElement);
  }

  const isEnding = (one) => one.effect.getComputedTiming().endTime - one.currentTime < ENDING_MS && one.timeline === document.timeline;

  window[KEY] = {
    // What has been recorded since the last call, up to and including the next frame.
    async fetch(withFrames) {
      const giveUp = (done) => (listening.signal.aborted ? done() : later(() => later(done, 1500), 1500)); // twice, as a long task may use up one
      const isDrawn = await new Promise((done) => (waiting.push(() => done(true)), giveUp(done)));
      if (!isDrawn && !listening.signal.aborted) addGap("the browser drew nothing for seconds", drawnAt);
      const isBusy = elements.some((element) => element.getAttribute("aria-busy") === "true" && isShown(element));
      return {
        document: performance.timeOrigin,
        now: now(),
        changedAt,
        isLoading: document.readyState !== "complete" || isBusy,
        isAnimating: running().some(isEnding),
        hasTimers: [...timers.values()].some(({ due, isLoop }) => !isLoop && due > now()),
        gaps: [...gaps],
        frames: withFrames ? ((characters = 0), frames.splice(0)) : [],
      };
    },

    stop() {
      listening.abort();
      mutations.disconnect();
      delete window[KEY];
    },
  };
  onHiding();
  survey();
  onFrame(onEachFrame);
}
