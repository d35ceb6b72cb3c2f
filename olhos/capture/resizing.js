// Runs in an isolated world of the top frame, on a page that is thrown away afterwards. It reads the layout at each
// width without a screenshot. An element is known by its path, as "0.1.4.", which holds from one load to the next.
({ itemsOf, findSuspects }, textSettings) => {
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
  const HEADER_HEIGHT = 100;
  const numbers = new WeakMap();
  let count = 0;
  let documents = []; // the items of the page, and of each frame that it can reach into
  let roots = [document];
  let stale = true;
  let changes = 0; // to the DOM, since the styles were read
  let lastSwitches = "";
  let features = []; // the parts of media queries, as "(min-width: 40em)"
  let containerSizes = []; // that container queries name, each as a number and a unit
  let listens = false;
  const observer = new MutationObserver((records) => (changes += records.length));

  // Painting is half the cost of a resize, and the browser paints nothing that is transparent.
  const veil = new CSSStyleSheet();
  veil.replaceSync(":root { opacity: 0 !important; transition: none !important }");

  // After the frame, in which resize listeners and observers are called.
  const afterFrame = () =>
    new Promise((done) => {
      requestAnimationFrame(() => scheduler.postTask(done, { priority: "user-blocking" }));
      setTimeout(done, 100);
    });

  function finishAnimations() {
    for (const animation of roots.flatMap((root) => root.getAnimations())) {
      if (animation.playState !== "running" || !(animation.timeline instanceof DocumentTimeline)) continue;
      if (animation.playbackRate && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      else animation.cancel();
      stale = true;
    }
  }

  function readStyles() {
    [documents, roots] = [[], []];
    for (const pending = [[document, "0."]]; pending.length; ) {
      const items = itemsOf(...pending.shift(), roots);
      if (items.length) documents.push(items);
      for (const { element, path } of items) if (element.contentDocument) pending.push([element.contentDocument, path]);
    }
    for (const root of roots) observer.observe(root, EVERYTHING);
    observer.takeRecords();
    [stale, changes] = [false, 0];
  }

  function containerSwitches({ element }) {
    const style = getComputedStyle(element);
    const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
    const borders = parseFloat(style.borderLeftWidth) + parseFloat(style.borderRightWidth);
    const width = element.getBoundingClientRect().width - padding - borders;
    const [em, rem] = [style, getComputedStyle(document.documentElement)].map(({ fontSize }) => parseFloat(fontSize));
    const px = { px: 1, em, rem };
    return containerSizes.map(([size, unit]) => Math.sign(width - size * px[unit]) + 1).join("");
  }

  // Which side of every query the page is on. Between two widths that agree in this, no style changes.
  function switches() {
    const ofWindow = (view) => features.map((feature) => Number(view?.matchMedia(feature).matches)).join("");
    const windows = documents.map(([root]) => ofWindow(root.element.ownerDocument.defaultView));
    const containers = containerSizes.length ? documents.flat().filter((item) => item.isContainer) : [];
    return [...windows, ...new Set(containers.map(containerSwitches))].join(" ");
  }

  // The images whose file depends on the width.
  const choosing = () => [...document.querySelectorAll("source[media] ~ img, img[sizes]")];

  function toldByScripts() {
    let told = { listens: true, queries: [], readers: [], handlers: [] };
    addEventListener("olhos:told", ({ detail }) => (told = JSON.parse(detail)), { once: true });
    dispatchEvent(new Event("olhos:scripts"));
    return told;
  }

  function conditionsIn(sheet, found) {
    found.push(`@media ${sheet.media?.mediaText ?? ""}{`);
    if (sheet instanceof CSSContainerRule) found.push(`@container ${sheet.conditionText}{`);
    for (const rule of sheet.cssRules ?? []) if (rule.media || rule.cssRules?.length) conditionsIn(rule, found);
  }

  function select(selector) {
    try {
      const plain = selector.replace(/::.*/, "");
      return roots.flatMap((root) => root.querySelector(plain) ?? [])[0];
    } catch {} // a selector that reaches into a frame or a shadow root
  }

  return {
    ...textSettings(() => roots),

    toldByScripts,

    // What follows each reading of the width in the page's inline scripts.
    inlineReadings: () =>
      [...document.scripts].flatMap(({ text }) => text.match(/(inner|client)Width[^]{0,240}/g) ?? []).join("\n"),

    // The queries of the markup, and of the sheets that may be read from here.
    conditions() {
      readStyles();
      const conditions = [];
      for (const root of roots) {
        for (const { media } of root.querySelectorAll("[media]")) conditions.push(`@media ${media}{`);
        for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
          try {
            conditionsIn(sheet, conditions);
          } catch {} // it is of another origin
        }
      }
      return [...new Set(conditions)].join("\n");
    },

    watchFor(mediaFeatures, sizes) {
      [features, containerSizes] = [mediaFeatures, sizes];
    },

    unveil() {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== veil);
    },

    async probe(width, wasResized) {
      if (wasResized && !document.adoptedStyleSheets.includes(veil)) document.adoptedStyleSheets.push(veil);
      for (let tries = 0; innerWidth !== width && tries < 20; tries++) await afterFrame();
      if (wasResized && (listens ||= toldByScripts().listens || documents.length > 1 || choosing().length)) {
        await afterFrame();
        dispatchEvent(new Event("olhos:hurry"));
        const isLoading = (image) => !image.complete && image.loading !== "lazy";
        for (let tries = 0; choosing().some(isLoading) && tries < 60; tries++) await afterFrame();
      }
      if (scrollX || scrollY) scrollTo({ left: 0, top: 0, behavior: "instant" });
      finishAnimations();
      const changed = changes + observer.takeRecords().length;
      if (changed || stale || switches() !== lastSwitches) readStyles();
      const suspects = {};
      const wrapped = new Set();
      const suspect = (sort, item, other, amount, isWhole = false, styling = "") => {
        const key = `${sort}|${item?.path ?? ""}|${other?.path ?? ""}`;
        for (const each of [item, other]) if (each?.wraps) wrapped.add(each.path);
        if (!(suspects[key]?.[0] >= amount)) suspects[key] = [Math.round(amount * 100) / 100, isWhole, styling];
      };
      const [widths, header] = [[], []];
      for (const items of documents) {
        findSuspects(items, suspect);
        for (const { element, box, display, inTable, inDrawing, hidden, faded, isControl } of items) {
          if (hidden || faded || inDrawing || box.right <= 0) continue;
          if (!numbers.has(element)) numbers.set(element, count++);
          const isShown = box.width > 1 && box.height > 1 && box.left < innerWidth;
          if (isControl && isShown && box.top >= 0 && box.top < HEADER_HEIGHT) header.push(numbers.get(element));
          // Some give and take width whenever a line wraps, which tells nothing.
          widths.push(numbers.get(element), display === "inline" || inTable ? 0 : Math.round(box.width));
        }
      }
      // One string passes to Python far sooner than so many values.
      lastSwitches = switches();
      return JSON.stringify({ suspects, widths, header, wrapped: [...wrapped], switches: lastSwitches, changed });
    },

    // The path and the look of each selector's element, as of the last probe.
    identify(selectors) {
      const items = new Map(documents.flat().map((item) => [item.element, item]));
      return selectors.map((selector) => {
        let element = select(selector);
        while (element && !items.has(element)) element = element.parentElement;
        const { path = "", look } = items.get(element) ?? {};
        return [path, look ?? ""];
      });
    },
  };
}
