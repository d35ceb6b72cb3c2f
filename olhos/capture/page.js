// Runs in an isolated world of each frame, out of sight of the page's scripts. It changes no node or attribute.
// `release` undoes the rest, but for what `finish` and `forGood` ask for on a page that is about to be thrown away.
// Each of the `parts` is a page_*.js, which is given the tools here and adds calls of its own.
(...parts) => {
  const CALM_AFTER_CHANGE_MS = 100;
  const BRIEF_ANIMATION_MS = 500;
  const LASTING_ANIMATION_MS = 2500;
  const undo = [];
  let changes = 0;
  let unpainted = [];
  const observer = new MutationObserver(() => changes++);

  // A hidden tab or frame draws no frames, hence the timer.
  const nextFrame = () => new Promise((done) => (requestAnimationFrame(done), setTimeout(done, 100)));

  function roots(root = document, found = []) {
    found.push(root);
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) if (walker.currentNode.shadowRoot) roots(walker.currentNode.shadowRoot, found);
    return found;
  }

  // "host >>> inner" looks for `inner` in the shadow roots of those hosts alone.
  function select(selector, among = roots()) {
    const [outer, ...inner] = selector.split(" >>> ");
    const found = among.flatMap((root) => [...root.querySelectorAll(outer)]);
    return inner.length ? select(inner.join(" >>> "), found.flatMap((host) => host.shadowRoot ?? [])) : found;
  }

  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;

  function isShown(element) {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0 && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  }

  function inWindow(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return right >= 0 && bottom >= 0 && left <= innerWidth && top <= innerHeight && element.checkVisibility();
  }

  function watchChanges(among) {
    for (const root of among) {
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
  }

  const running = (among) =>
    among
      .flatMap((root) => root.getAnimations())
      .filter((one) => one.playState === "running" && one.playbackRate && one.timeline instanceof DocumentTimeline);
  const endOf = (animation) => animation.effect.getComputedTiming().endTime;
  const timeLeft = (one) => ((one.playbackRate > 0 ? endOf(one) : 0) - one.currentTime) / one.playbackRate;

  function isLoading(among, everywhere) {
    const awaited = (image) => image.loading !== "lazy" || inWindow(image) || (everywhere && image.currentSrc);
    return (
      document.readyState !== "complete" ||
      document.fonts.status === "loading" ||
      select("img", among).some((image) => !image.complete && awaited(image))
    );
  }

  // How opaque an animation's element is at a moment, to which the animation is moved.
  function strengthAt(animation, time) {
    animation.currentTime = time;
    const { target, pseudoElement } = animation.effect;
    return target && isShown(target) && inWindow(target) ? Number(getComputedStyle(target, pseudoElement).opacity) : 0;
  }

  const endsUnseen = (animation) => strengthAt(animation, endOf(animation) - 0.01) < 0.05;

  // Moves an animation to the first of a few moments at which its element is most opaque, and says if it shows at all.
  function seekStrongest(animation, span) {
    const times = [0, 0.5, 0.25].map((share) => (share && Number.isFinite(span) ? share * span : 0));
    const strengths = times.map((time) => strengthAt(animation, time));
    animation.currentTime = times[strengths.indexOf(Math.max(...strengths))];
    return strengths.some(Boolean);
  }

  // A message that shows for seconds and then fades away is stopped where it is strongest, and not run off the screen.
  function finishAnimation(animation) {
    const lasts = endOf(animation) > LASTING_ANIMATION_MS && animation.playbackRate > 0;
    if (lasts && endsUnseen(animation) && seekStrongest(animation, endOf(animation))) {
      const { currentTime } = animation;
      animation.pause();
      animation.currentTime = currentTime;
    } else {
      animation.finish();
    }
  }

  function isMoving(among, finish) {
    const ending = running(among).filter((one) => timeLeft(one) < (finish ? Infinity : BRIEF_ANIMATION_MS));
    if (finish) ending.sort((one, other) => endOf(one) - endOf(other)).forEach(finishAnimation);
    const detail = { finish, hasCanvas: select("canvas", among).some((canvas) => canvas.checkVisibility()) };
    const scheduled = !dispatchEvent(new CustomEvent("olhos:idle", { cancelable: true, detail }));
    return scheduled || ending.length > 0 || select('[aria-busy="true"]', among).some(isShown);
  }

  // An animation overrides a style without touching the DOM.
  function override(element, style, pseudoElement = null) {
    const animation = element.animate([style, style], { duration: 1, fill: "both", pseudoElement });
    animation.pause();
    undo.push(() => animation.playState === "paused" && animation.cancel());
    return animation;
  }

  function animatedStyle({ effect }) {
    const computed = getComputedStyle(effect.target, effect.pseudoElement);
    const properties = ({ offset, computedOffset, easing, composite, ...style }) => Object.keys(style);
    const names = effect.getKeyframes().flatMap(properties);
    return Object.fromEntries(names.map((name) => [name, computed[name] ?? computed.getPropertyValue(name)]));
  }

  // Lays over each animation the style that it has where `seek` takes it, so that it runs on unseen and fires its
  // events on time. Pausing it would take it out of its style sheet's control for good.
  function stillAnimations(animations, seek) {
    // The compositor gives an animation up only when its clock has changed, hence the half millisecond.
    const clocks = animations.map(({ pending, startTime, currentTime }) =>
      pending ? { currentTime } : { startTime: startTime - 0.5 },
    );
    animations.forEach(seek);
    const styles = animations.map(animatedStyle);
    animations.forEach((animation, index) => Object.assign(animation, clocks[index]));
    return animations.map(({ effect }, index) => override(effect.target, styles[index], effect.pseudoElement));
  }

  function seekSteadyMoment(animation) {
    const { currentTime } = animation;
    if (animation.playbackRate < 0) {
      animation.currentTime = 0.01;
    } else if (endOf(animation) === Infinity) {
      seekStrongest(animation, animation.effect.getComputedTiming().duration); // a pulse may start from nothing
    } else if (endsUnseen(animation)) {
      // The end is the steady moment, unless the element is gone by then: a fading toast is shown as it is now.
      animation.currentTime = currentTime;
    }
  }

  async function holdAnimations(among, forGood) {
    const moving = () => running(among).filter((animation) => animation.effect.target);
    if (forGood) {
      // With nothing left to animate, an element loses its own layer, whose sharpness depends on how it has moved.
      const animations = moving();
      for (const cover of stillAnimations(animations, seekSteadyMoment)) cover.finish();
      for (const animation of animations) animation.cancel();
      return;
    }
    // The compositor keeps the frame that it drew last until the style changes, so pass through another moment first.
    const passing = stillAnimations(moving(), (animation) => {
      const later = animation.currentTime + Math.min(animation.effect.getComputedTiming().duration, 1e6) * 0.37;
      animation.currentTime = Math.max(0.01, Math.min(later, endOf(animation) - 0.01));
    });
    if (!passing.length) return;
    await nextFrame().then(nextFrame);
    for (const cover of passing) cover.cancel();
    stillAnimations(moving(), seekSteadyMoment);
  }

  function keepScroll(scroller) {
    const { scrollLeft: left, scrollTop: top } = scroller;
    const restore = () => scroller.scrollTo({ left, top, behavior: "instant" });
    undo.push(restore);
    return restore;
  }

  // The boxes of elements in page coordinates, less what their scrolling and clipping ancestors hide.
  function visibleBoxes(elements) {
    const box = ({ x, y, width, height }) => [x + scrollX, y + scrollY, width, height];
    return new Promise((done) => {
      const watcher = new IntersectionObserver(
        (entries) => {
          const parts = new Map(entries.map((entry) => [entry.target, entry.intersectionRect]));
          finish(elements.map((element) => parts.get(element) ?? element.getBoundingClientRect()));
        },
        { root: document, rootMargin: "1000000px" },
      );
      const finish = (rectangles) => (watcher.disconnect(), done(rectangles.map(box)));
      if (!elements.length) return finish([]);
      for (const element of elements) watcher.observe(element);
      const unclipped = () => finish(elements.map((element) => element.getBoundingClientRect()));
      if (document.hidden) unclipped();
      // With scripts disabled, an observer in the page's own world is never called.
      if (matchMedia("(scripting: none)").matches) setTimeout(unclipped, 500);
    });
  }

  const pageSize = () => {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return [scrollWidth, scrollHeight];
  };

  // A page written from right to left overflows to the left of its origin.
  function pageBox() {
    const [width, height] = pageSize();
    const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
    const leftwards = writingMode === "horizontal-tb" ? direction === "rtl" : writingMode.endsWith("-rl");
    return [leftwards ? Math.min(0, document.documentElement.clientWidth - width) : 0, 0, width, height];
  }

  // Error messages may repeat a password or a cookie. Those are taken out here, as a driver may log all that it is sent.
  function withoutSecrets(messages, standIn) {
    const passwords = select('input[type="password"]').map((field) => field.value);
    let cookies = [];
    try {
      cookies = document.cookie.split("; ").map((pair) => pair.slice(pair.indexOf("=") + 1));
    } catch {} // a sandboxed page has none
    const secrets = [...passwords.filter((text) => text.length > 2), ...cookies.filter((text) => text.length > 5)];
    secrets.sort((one, other) => other.length - one.length);
    return messages.map((message) => secrets.reduce((text, secret) => text.split(secret).join(standIn), message));
  }

  const tools = { roots, select, parentOf, isShown, override, keepScroll, nextFrame, pageSize, visibleBoxes };

  return {
    ...Object.assign({}, ...parts.map((part) => part(tools))),
    withoutSecrets,

    survey(selectors) {
      const isInvalid = (selector) => {
        try {
          for (const step of selector.split(" >>> ")) document.createDocumentFragment().querySelector(step);
        } catch {
          return true;
        }
      };
      return {
        invalid: selectors.find(isInvalid),
        elements: document.getElementsByTagName("*").length,
        size: pageSize(),
        scale: devicePixelRatio,
      };
    },

    async appears(selector, ms) {
      const until = performance.now() + ms;
      while (!select(selector).some(isShown)) {
        if (performance.now() > until) return false;
        await nextFrame();
      }
      return true;
    },

    // Resolves when nothing is loading or moving, or when the time allowed for each has run out.
    async quiet({ loadingMs, motionMs, finish, everywhere }) {
      const start = performance.now();
      let loadedAt = start;
      let changedAt = -Infinity;
      let among = roots();
      watchChanges(among);
      for (let calm = 0, seen = changes; ; ) {
        const now = performance.now();
        if (changes !== seen) [seen, changedAt, among] = [changes, now, roots()];
        const loading = now - start < loadingMs && isLoading(among, everywhere);
        if (loading) loadedAt = now;
        const moving = isMoving(among, finish) || now - changedAt < CALM_AFTER_CHANGE_MS;
        calm = loading || moving ? 0 : calm + 1;
        if (calm > (window === top ? 2 : 0) || (!loading && now - loadedAt >= motionMs)) break;
        await nextFrame();
      }
      observer.disconnect();
    },

    // Brings an element out of its inner scrollers and lets its lazy content load. The window ends where it was, so
    // that a fixed header does not land on the element.
    async reveal(selector) {
      const element = select(selector).find(isShown);
      if (!element) return;
      const page = document.scrollingElement ?? document.documentElement;
      for (let node = parentOf(element); node; node = parentOf(node)) if (node !== page) keepScroll(node);
      const scrollBack = keepScroll(page);
      const before = element.getBoundingClientRect();
      element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      if (before.y === element.getBoundingClientRect().y) return scrollBack();
      await nextFrame();
      await nextFrame();
      scrollBack();
    },

    // Stills the frame, and returns what a DOM snapshot does not tell.
    async hold(forGood, withAnimations, styleNames) {
      const among = roots();
      const mouse = this.underTheMouse(withAnimations ? styleNames : [], among);
      if (withAnimations) await holdAnimations(among, forGood);
      // The browser's own drawing of this control moves, and nothing stops it.
      for (const bar of select("progress:indeterminate", among)) override(bar, { appearance: "none" });
      let focused = document.activeElement;
      while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
      if (focused && (focused !== document.body || focused.isContentEditable)) {
        override(focused, { caretColor: "transparent" });
      } else {
        focused = null;
      }
      if (forGood) {
        const rewound = select("video", among).filter((video) => !video.paused).map((video) => {
          video.pause();
          video.currentTime = 0;
          return new Promise((done) => (video.addEventListener("seeked", done), setTimeout(done, 1000)));
        });
        await Promise.all(rewound);
      }
      watchChanges(among);
      changes = 0;
      const failed = (image) => image.complete && !image.naturalWidth;
      const invalid = select("input:invalid, select:invalid, textarea:invalid", among);
      const isCustom = (element) => element.localName.includes("-") && element.matches(":defined:not([role])");
      // The markup does not tell what the browser writes in these, nor what a custom element says that it is.
      const hasOwnDrawing = /^(date|time|month|week|datetime-local)$/;
      const isUntold = (element) =>
        (element.localName === "input" ? hasOwnDrawing.test(element.type) && element.value : isCustom(element)) ||
        (element === focused && invalid.includes(element));
      const root = document.documentElement;
      const overflow = (element) => (element ? getComputedStyle(element).overflowX : "visible");
      const isWider = (element) => element.scrollWidth > element.clientWidth + 1;
      // The window takes the root's overflow, or else the body's.
      const forTheWindow = overflow(root) === "visible" ? document.body : root;
      const scrollsSideways = (element) =>
        element === root
          ? isWider(document.scrollingElement ?? root) && !/hidden|clip/.test(overflow(forTheWindow))
          : element !== forTheWindow && isWider(element) && /auto|scroll/.test(overflow(element));
      const all = select("*", among);
      return [
        focused ? [focused] : [],
        select('input[type="checkbox"]:indeterminate', among),
        invalid.filter((field) => !field.validity.valueMissing),
        CSS.supports("selector(:user-invalid)") ? invalid.filter((field) => field.matches(":user-invalid")) : [],
        all.filter(isUntold).filter((element) => element.checkVisibility()),
        all.filter(scrollsSideways),
        select("img", among).filter(failed).map((image) => image.currentSrc),
        this.fontsThatAre("loading"),
        ...mouse,
      ];
    },

    // For a screenshot that reaches outside the window, Chrome drops the scroll bars and shrinks the window to a dot
    // for an instant. So read the DOM without the bars too, and keep the page from reacting to that instant.
    brace() {
      const swallow = (event) => event.stopImmediatePropagation();
      addEventListener("resize", swallow, true);
      undo.push(() => removeEventListener("resize", swallow, true));
      const sheet = new CSSStyleSheet();
      sheet.replaceSync("*, ::before, ::after { transition-duration: 0s !important; transition-delay: 0s !important }");
      const among = roots();
      for (const root of among) root.adoptedStyleSheets.push(sheet);
      undo.push(() => {
        pageSize(); // applies pending styles while they still cannot start a transition
        for (const root of among) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((one) => one !== sheet);
      });
      const hasBar = (element) => {
        if (element === document.documentElement) {
          return innerWidth > visualViewport.width || innerHeight > visualViewport.height;
        }
        const { clientWidth, clientHeight, offsetWidth, offsetHeight, scrollWidth, scrollHeight } = element;
        const overflows = scrollHeight > clientHeight || scrollWidth > clientWidth;
        const inset = offsetWidth > clientWidth || offsetHeight > clientHeight;
        return overflows && inset && /auto|scroll/.test(getComputedStyle(element).overflow);
      };
      const scrollers = select("*", among).filter(hasBar);
      scrollers.forEach(keepScroll);
      for (const scroller of scrollers) override(scroller, { scrollbarWidth: "none" });
    },

    // Chrome does not paint a frame of another origin while it is outside the window.
    unpaintedFrames() {
      const isForeign = ({ contentDocument }) => !contentDocument || contentDocument.querySelector("iframe");
      const reachesOut = (frame) => {
        const { left, top, right, bottom } = frame.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      };
      unpainted = select("iframe").filter((frame) => isShown(frame) && isForeign(frame) && reachesOut(frame));
      return [unpainted];
    },

    unpaintedBoxes: () => visibleBoxes(unpainted),

    // Centres a point of such a frame, and returns the window's corner in the page as it was laid out before.
    async showFrame(index, x, y) {
      observer.disconnect();
      const before = unpainted[index].getBoundingClientRect();
      const [left, top] = [before.x + scrollX, before.y + scrollY];
      keepScroll(document.scrollingElement ?? document.documentElement);
      scrollTo({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: "instant" });
      await nextFrame();
      const after = unpainted[index].getBoundingClientRect();
      return [left - after.x, top - after.y];
    },

    painted: () =>
      new Promise((done) => (requestAnimationFrame(() => requestAnimationFrame(() => done())), setTimeout(done, 1000))),

    async measure(within) {
      const element = within && select(within).find(isShown);
      const { pageLeft, pageTop, scale } = visualViewport;
      // Zoomed or shrunk to fit a phone, the window shows another part of the page than it lays out.
      const size = scale === 1 ? [innerWidth, innerHeight] : [visualViewport.width, visualViewport.height];
      return {
        url: location.href,
        status: performance.getEntriesByType("navigation")[0]?.responseStatus,
        title: document.title,
        language: document.documentElement.lang ?? "",
        agent: navigator.userAgent,
        window: [pageLeft, pageTop, ...size],
        zoom: scale,
        scale: devicePixelRatio,
        page: pageBox(),
        within: element ? (await visibleBoxes([element]))[0] : null,
        refused: window.performance
          .getEntriesByType("resource")
          .filter((entry) => entry.responseStatus >= 400)
          .map((entry) => [entry.initiatorType, entry.name]),
        failedFonts: this.fontsThatAre("error"),
      };
    },

    // Returns whether the DOM changed while it was held.
    release() {
      const changed = changes + observer.takeRecords().length > 0;
      observer.disconnect();
      while (undo.length) undo.pop()();
      return changed;
    },
  };
}
