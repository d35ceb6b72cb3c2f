// A part of page.js: scrolling through a page, and laying its main scroller out at full length.
({ roots, select, parentOf, isShown, override, keepScroll, nextFrame, pageSize }) => {
  const MOST_STEPS = 150;
  const SAMPLES = 6; // of what comes into the window at each step
  const SLOW_ROWS_MS = 200;
  // regions/unseen.py tells the main scroller by the same measures.
  const [MAIN_HEIGHT, MAIN_AREA] = [0.5, 0.4];
  const virtual = new WeakSet();
  let passed = []; // what came into the window on the way through the page

  const pageScroller = () => document.scrollingElement ?? document.documentElement;
  const twoFrames = () => nextFrame().then(nextFrame);
  const isRecycled = ({ element, text }) => !element.isConnected || element.textContent !== text;

  function windowOf(scroller) {
    const { left, top, right, bottom } = scroller === pageScroller() ? {} : scroller.getBoundingClientRect();
    const [x, y] = [Math.max(0, left ?? 0), Math.max(0, top ?? 0)];
    return new DOMRect(x, y, Math.min(innerWidth, right ?? Infinity) - x, Math.min(innerHeight, bottom ?? Infinity) - y);
  }

  function scrollsAlong(element, scroller) {
    for (let node = element; node && node !== scroller; node = parentOf(node)) {
      if (/fixed|sticky/.test(getComputedStyle(node).position)) return false;
    }
    return true;
  }

  // The smallest pieces of text that are in the window, among the elements that have changed.
  function sample(changed, scroller, view) {
    const found = [];
    for (const element of changed) {
      if (found.length === SAMPLES) break;
      const box = element.getBoundingClientRect();
      if (box.bottom <= view.top || box.top >= view.bottom || !element.textContent.trim()) continue;
      if (box.height > view.height) {
        for (const child of element.children) changed.add(child);
        continue;
      }
      const x = (Math.max(box.left, view.left) + Math.min(box.right, view.right)) / 2;
      const y = (Math.max(box.top, view.top) + Math.min(box.bottom, view.bottom)) / 2;
      if (!element.contains(element.getRootNode().elementFromPoint?.(x, y)) || !scrollsAlong(element, scroller)) continue;
      const down = scrollY + (scroller === pageScroller() ? 0 : scroller.scrollTop);
      found.push({ element, text: element.textContent, box: [box.x + scrollX, box.y + down, box.width, box.height] });
    }
    changed.clear();
    return found;
  }

  function looksEmpty(view) {
    const at = (share) => document.elementFromPoint(view.x + view.width / 2, view.y + share * view.height);
    return [0.2, 0.35, 0.5, 0.65, 0.8].every((share) => at(share)?.getBoundingClientRect().height > 2 * view.height);
  }

  // Scrolls to the end as a reader would, and back. Stops early once `enough` says so of what has been seen.
  async function passOver(scroller, enough = () => false) {
    const changed = new Set();
    const watcher = new MutationObserver((records) => {
      for (const { type, target, addedNodes } of records) {
        for (const node of type === "childList" ? addedNodes : [target]) {
          const element = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
          if (element) changed.add(element);
        }
      }
    });
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    for (const root of roots()) watcher.observe(root, everything);
    const seen = [];
    const [view, height] = [windowOf(scroller), scroller.scrollHeight];
    const step = Math.max(view.height, height / MOST_STEPS);
    let reacts = false;
    for (let top = 0, waits = 3; top < height && height > view.height && !enough(seen); top += step) {
      scroller.scrollTo({ left: 0, top, behavior: "instant" });
      // Listeners and observers have been told by the end of one frame. Only a page that answers needs a second.
      await nextFrame().then(() => new Promise((done) => setTimeout(done)));
      if ((reacts ||= changed.size > 0) || top <= step) await nextFrame();
      if (top && !changed.size && waits && looksEmpty(view)) {
        await new Promise((done) => setTimeout(done, SLOW_ROWS_MS));
        if (!changed.size) waits = 0;
        else waits--;
      }
      if (top) seen.push(...sample(changed, scroller, view));
    }
    watcher.disconnect();
    scroller.scrollTo({ left: 0, top: 0, behavior: "instant" });
    return seen;
  }

  function mainScroller(within) {
    const view = within ? within.getBoundingClientRect() : windowOf(pageScroller());
    if (!within && pageSize()[1] > 1.5 * innerHeight) return null;
    const scrolls = (element) =>
      element.scrollHeight > element.clientHeight + 1 &&
      element.clientHeight >= MAIN_HEIGHT * view.height &&
      element.clientWidth * element.clientHeight >= MAIN_AREA * view.width * view.height &&
      /auto|scroll/.test(getComputedStyle(element).overflowY) &&
      !element.matches("html, textarea, select") &&
      (element !== document.body || getComputedStyle(document.documentElement).overflow !== "visible");
    const isOnTop = (element) => {
      const { x, y, width, height } = windowOf(element);
      const front = element.getRootNode().elementsFromPoint(x + width / 2, y + height / 2);
      return within || (width > 0 && height > 0 && front.includes(element));
    };
    const area = (element) => element.clientWidth * element.clientHeight;
    const candidates = within ? [within, ...select("*", roots(within))] : select("*");
    const found = candidates.filter(scrolls).filter(isShown).filter(isOnTop);
    return found.sort((one, other) => area(other) - area(one))[0];
  }

  // A least height wins over every other rule of size, so the scroller and all around it grow by what it hid.
  function lengthen(scroller) {
    const extra = scroller.scrollHeight - scroller.clientHeight;
    const [root, pageHeight] = [document.documentElement, pageSize()[1]];
    const heights = [];
    for (let node = scroller; node && node !== root; node = parentOf(node)) {
      const height = parseFloat(getComputedStyle(node).height);
      if (height) heights.push([node, height]);
    }
    for (const [node, height] of [...heights, [root, pageHeight]]) override(node, { minHeight: `${height + extra}px` });
  }

  return {
    // Passes over the page so that lazy content loads, and stays at the top.
    async sweep(passing) {
      keepScroll(pageScroller());
      for (const element of select("*")) {
        if (getComputedStyle(element).contentVisibility === "auto") override(element, { contentVisibility: "visible" });
      }
      if (passing) passed = await passOver(pageScroller());
      scrollTo({ left: 0, top: 0, behavior: "instant" });
    },

    // Passes over the main scroller of the page, or of one element, and says whether it can be laid out whole.
    async sweepScroller(selector, passing) {
      const within = selector && select(selector).find(isShown);
      const scroller = (within || !selector) && mainScroller(within);
      if (!scroller || virtual.has(scroller)) return false;
      keepScroll(scroller);
      const place = scroller.scrollTop;
      if (passing) {
        const recycles = (seen) => seen.filter(isRecycled).length > SAMPLES;
        const seen = await passOver(scroller, recycles);
        await twoFrames();
        if (recycles(seen)) {
          virtual.add(scroller);
          scroller.scrollTo({ top: place, behavior: "instant" });
          return false;
        }
        passed = seen;
      }
      return true;
    },

    unroll(selector, mostHeight, mostArea) {
      const scroller = mainScroller(selector && select(selector).find(isShown));
      const [width, height] = pageSize();
      const length = scroller ? height + scroller.scrollHeight - scroller.clientHeight : Infinity;
      if (length <= mostHeight && length * width * devicePixelRatio ** 2 <= mostArea) lengthen(scroller);
    },

    passedBoxes: () => passed.filter((one) => isRecycled(one) || !isShown(one.element)).map(({ box }) => box),
  };
}
