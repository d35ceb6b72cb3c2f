// A part of resizing.js: what may be wrong with a document at its present width, told from its boxes alone.
// It must name all that the audit's rules could find, and may name more: they decide, on a real capture.
() => {
  const LEAST = 1; // px
  const CERTAIN = 1000; // the amount of a suspicion that has no degrees
  const [CAP_HEIGHT, DESCENT, BASELINE_BELOW_MIDDLE] = [0.71, 0.2, 0.35]; // in em, as in audit/letters.py
  const SIZES = [6, 9, 12, 18.66, 24]; // of type, around which the rules change their minds
  const MOST_NEIGHBOURS = 64;
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role=button], [role=tab], [role=link]";
  const PICTURES = /^(img|svg|canvas|video|iframe|object|embed|table)$/;
  const LEAVES = /^(select|textarea|video|canvas|object)$/;
  const SCROLLS = /auto|scroll/;
  const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const pen = new OffscreenCanvas(1, 1).getContext("2d");

  const isClear = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);
  const isEmpty = (box) => box.right - box.left < LEAST || box.bottom - box.top < LEAST;
  const shared = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const around = (one, other) => ({
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  });
  const area = (box) => (box.right - box.left) * (box.bottom - box.top);
  const childrenOf = (element) => {
    const slotted = element.assignedNodes?.();
    return slotted?.length ? slotted : (element.shadowRoot ?? element).childNodes;
  };

  // An icon font's sign has no text node to measure.
  const isGlyph = (element) => !element.firstChild && /^["u]/.test(getComputedStyle(element, "::before").content);

  function fieldWords(element) {
    if (element.localName === "select") return element.selectedOptions[0]?.text;
    if (element.localName !== "input") return "";
    return /^(submit|button|reset)$/.test(element.type) ? element.value : element.value ? "" : element.placeholder;
  }

  const shortened = (text) => (text.slice(0, 40) + text.length + text.slice(40).slice(-60)).replaceAll("|", "");

  function groundOf({ backgroundColor, backgroundImage }, parent) {
    const showsThrough = /^rgba|\//.test(backgroundColor);
    const picture = backgroundImage === "none" ? "" : shortened(backgroundImage);
    return picture + backgroundColor + (showsThrough ? (parent?.ground ?? "") : "");
  }

  // What changes the pixels in ways that no box tells. Each such state has to be seen once.
  function effectsOf(element, style) {
    const own = [style.clipPath, style.maskImage, style.filter].filter((value) => value !== "none").map(shortened);
    for (const pseudo of ["::before", "::after"]) {
      const drawn = getComputedStyle(element, pseudo);
      if (drawn.content === "none" || !/absolute|fixed/.test(drawn.position) || drawn.display === "none") continue;
      const height = parseFloat(drawn.height);
      if (height >= 24) own.push(pseudo, groundOf(drawn), drawn.zIndex, drawn.opacity, Math.round(Math.log2(height)));
    }
    return own.join(" ").replace(/-?[\d.]+px/g, "");
  }

  // Styles cost more to read than boxes, and change only at a breakpoint or by a script.
  function describe(element, parent, path, style) {
    const { position, display, backgroundColor, backgroundImage, overflowX, overflowY, zIndex } = style;
    const opacity = parent ? Number(style.opacity) : 1; // the root is veiled between captures
    const filled = !isClear(backgroundColor) || backgroundImage !== "none";
    const isPage = element === element.ownerDocument.body || !parent;
    const block = position === "fixed" ? parent?.fixedBlock : position === "absolute" ? parent?.absoluteBlock : parent;
    const isFramed = parent?.paints || parent?.clips;
    const item = {
      element, path, parent, position, display, overflowX, overflowY, isPage,
      texts: [],
      hidden: style.visibility !== "visible",
      faded: !opacity || parent?.faded,
      isControl: element.matches(CONTROLS),
      isPicture: PICTURES.test(element.localName) || isGlyph(element),
      paints: !isPage && (filled || style.borderWidth !== "0px" || style.boxShadow !== "none"),
            // The window takes the root's overflow, or else the body's.
      clips: display !== "inline" && overflowX + overflowY !== "visiblevisible" && !(isPage && !parent?.hasOverflow),
      hasOverflow: overflowX !== "visible",
      clipper: block?.clips ? block : block?.clipper,
      frame: position === "fixed" ? null : isFramed ? parent : parent?.frame,
      isPlaced: position === "absolute" || (!isFramed && parent?.isPlaced), // within that frame
      inTable: display.includes("table") || parent?.inTable,
      ground: filled ? groundOf(style, parent) : parent?.ground,
      takesClicks: style.pointerEvents !== "none",
      effects: effectsOf(element, style),
      inDrawing: parent?.inDrawing || parent?.element.localName === "svg",
      opacity: opacity * (parent?.opacity ?? 1),
      layer: (parent?.layer ?? "") + (position === "static" ? "" : position[0] + zIndex),
      isContainer: style.containerType.includes("size"),
    };
    item.ellipsis = item.clips && (style.textOverflow !== "clip" || style.webkitLineClamp !== "none");
    item.fixed = position === "fixed" && !block ? item : block?.fixed;
    item.fixedBlock = style.transform !== "none" ? item : parent?.fixedBlock;
    item.absoluteBlock = position !== "static" || item.fixedBlock === item ? item : parent?.absoluteBlock;
    if (item.isControl && !item.hidden && fieldWords(element)) {
      pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      item.needs = pen.measureText(fieldWords(element)).width;
    }
    // A field's words have no text node, and so no look.
    if (element.matches("input, select, textarea")) item.effects += `${style.color} on ${item.ground}`;
    return item;
  }

  function addText(item, style, range, words) {
    item.style = style;
    item.colours ??= [style.color, item.ground, item.opacity, style.fontWeight >= 700].join(" ");
    item.spacing ??= parseFloat(style.letterSpacing);
    item.texts.push({ range, descent: /[gjpqy@()[\]{}_ç]/.test(words) ? DESCENT : 0 });
  }

  function itemsOf(document, prefix, roots) {
    const items = [];
    const visit = (element, parent, path) => {
      const style = document.defaultView.getComputedStyle(element);
      if (style.display === "none" || (style.display !== "contents" && !element.checkVisibility())) return;
      // What is far from the window would not be laid out. A capture does the same.
      if (style.contentVisibility === "auto") element.style.setProperty("content-visibility", "visible", "important");
      if (element.shadowRoot) roots.push(element.shadowRoot);
      const item = describe(element, parent, path, style);
      item.order = items.push(item);
      const isWritten = !item.hidden && !item.faded;
      if (element.localName === "pre" && isWritten) {
        const range = document.createRange(); // for its thousands of coloured words at once
        range.selectNodeContents(element);
        addText(item, style, range, "g");
        item.isListing = true;
      } else if (element.localName === "svg") {
        element.querySelectorAll("text").forEach((text, place) => visit(text, item, `${path}${place}.`));
      } else if (!LEAVES.test(element.localName)) {
        let place = 0;
        for (const node of childrenOf(element)) {
          if (node.nodeType === Node.ELEMENT_NODE) visit(node, item, `${path}${place++}.`);
          else if (isWritten && node.nodeType === Node.TEXT_NODE && /\S/.test(node.data)) {
            const range = document.createRange();
            range.selectNodeContents(node);
            addText(item, style, range, node.data);
          }
        }
      }
      item.end = items.length;
    };
    roots.push(document);
    if (document.documentElement) visit(document.documentElement, null, prefix);
    return items;
  }

  function inkOf(item) {
    const lines = [];
    if (item.style) item.size = parseFloat(item.style.fontSize); // it may be a share of the window
    for (const { range, descent } of item.texts) {
      if (item.isListing) return [range.getBoundingClientRect()];
      for (const { left, right, top, height } of range.getClientRects()) {
        if (right - left < LEAST) continue;
        const em = height < 0.95 * item.size || item.inDrawing ? height / 1.17 : item.size; // a transform may scale it
        const capitals = top + height / 2 + (BASELINE_BELOW_MIDDLE - CAP_HEIGHT) * em;
        lines.push({ left, right, top: capitals, bottom: capitals + (CAP_HEIGHT + descent) * em });
      }
    }
    return lines;
  }

  const overhangs = (box, frame) => [
    ["left", frame.left - box.left],
    ["right", box.right - frame.right],
    ["top", frame.top - box.top],
    ["bottom", box.bottom - frame.bottom],
  ];
  const isAcross = (side) => side === "left" || side === "right";

  function clipOf({ box, overflowX, overflowY }) {
    const [across, down] = [overflowX !== "visible" ? box : EVERYWHERE, overflowY !== "visible" ? box : EVERYWHERE];
    return { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
  }

  // A capture of the full page lays an app's main scroller out at full length, so nothing ends below it.
  function findClips(item, page, view) {
    const { box, clipper, element } = item;
    const isLarge = box.height >= 0.5 * view.bottom && area(box) >= 0.4 * area(view);
    const isMain = item.clips && isLarge && SCROLLS.test(item.overflowY) && element.scrollHeight > element.clientHeight;
    item.main = isMain ? item : clipper?.main;
    item.outer = clipper?.inner ?? page;
    item.clip = item.clips ? clipOf(item) : EVERYWHERE;
    item.inner = item.clips ? shared(item.outer, item.clip) : item.outer;
    if (isMain) item.inner.bottom = Infinity;
  }

  // Reports what each pane around it cuts off, and returns what is left for the window to cut.
  function throughPanes(item, part, extent, suspect) {
    const matters = part === "text" || item.isControl || item.isPicture || item.paints;
    for (let pane = part === "text" && item.clips ? item : item.clipper; pane; pane = pane.clipper) {
      const clip = item.main && pane.order <= item.main.order ? { ...pane.clip, bottom: Infinity } : pane.clip;
      const rest = shared(extent, clip);
      if (Math.min(pane.box.width, pane.box.height) <= LEAST) return null; // folded away, or for screen readers
      let isInReach = false;
      for (const [side, amount] of matters ? overhangs(extent, clip) : []) {
        if (amount < LEAST) continue;
        if (SCROLLS.test(isAcross(side) ? pane.overflowX : pane.overflowY)) {
          const scrolled = isAcross(side) ? pane.element.scrollLeft : pane.element.scrollTop;
          isInReach ||= side === "right" || side === "bottom" || scrolled !== 0;
          if (isInReach) continue;
        }
        if (pane.ellipsis && isAcross(side) && part === "text") continue;
        suspect(`cut ${part} ${side}`, item, pane, amount, isEmpty(rest));
      }
      if (isEmpty(rest)) return null;
      extent = rest;
    }
    return extent;
  }

  function findStrays(item, part, extent, view, suspect) {
    const rest = throughPanes(item, part, extent, suspect);
    if (!rest) return;
    for (const [side, amount] of overhangs(rest, view)) {
      if (amount < LEAST || (side === "bottom" && (item.main || !(item.fixed || view.isLocked)))) continue;
      suspect(`window ${part} ${side}`, item, null, amount, isEmpty(shared(rest, view)));
    }
    const frame = part === "text" && item.paints ? item : part === "text" && item.clips ? null : item.frame;
    if (!frame?.paints || (frame.clips && frame !== item)) return;
    for (const [side, amount] of overhangs(rest, frame.box)) {
      // What is placed on an edge is meant to be there, unless it is words that have run on past it.
      const isText = part === "text";
      const counts = item.isPlaced && frame !== item ? isText && side === "right" : isText || side !== "top";
      if (counts && amount >= LEAST) suspect(`frame ${part} ${side}`, item, frame, amount);
    }
  }

  function findMeetings(shapes, suspect) {
    const isRelated = ({ item: one }, { item: other }) => one.order <= other.end && other.order <= one.end;
    let open = [];
    for (const shape of shapes.sort((one, other) => one.box.top - other.box.top)) {
      open = open.filter((other) => other.box.bottom - shape.box.top >= LEAST);
      let met = 0;
      for (const other of open) {
        if (other.box.right - shape.box.left < LEAST || shape.box.right - other.box.left < LEAST) continue;
        const parts = [shape.part, other.part];
        // A child may well lie on its parent's own words, and one line on the next.
        const isOnWords = parts.every((part) => part === "text") || [[shape, other], [other, shape]].some(
          ([words, thing]) => words.part === "text" && thing.item.order > words.item.order,
        );
        if (isRelated(shape, other) && !isOnWords) continue;
        if (shape.item === other.item && shape.box.top === other.box.top) continue; // a line that ends in dots
        if (parts.includes("sheet") && !(shape.part === "sheet" ? other : shape).item.isControl) continue;
        const both = shared(shape.box, other.box);
        const isScrolledAway = ({ item }) => both.top >= item.main?.box.bottom;
        if (shape.item.main !== other.item.main && (isScrolledAway(shape) || isScrolledAway(other))) continue;
        if (isEmpty(both) || ++met > MOST_NEIGHBOURS) continue;
        const [first, second] = shape.item.order <= other.item.order ? [shape, other] : [other, shape];
        const isInside = area(both) > 0.85 * Math.min(area(first.box), area(second.box));
        const depth = Math.min(both.right - both.left, both.bottom - both.top);
        const styling = [first, second].map(({ item }) => [item.layer, item.ground, item.takesClicks]).join(" ");
        for (const [words, under] of isInside && !isOnWords ? [[first, second], [second, first]] : []) {
          if (words.part === "text" && under.part === "box") words.on += ` on ${under.item.path}${under.item.ground}`;
        }
        suspect(`meet ${first.part} ${second.part}`, first.item, second.item, depth, isInside, styling);
      }
      open.push(shape);
    }
  }

  // Each way in which text is set: its colour, what it lies on, and its size. An item is known by its barest line.
  function findLooks(shapes, suspect) {
    const lines = shapes.filter(({ part }) => part === "text").sort((one, other) => !one.on - !other.on);
    for (const { item, on } of lines) {
      const size = SIZES.filter((least) => item.size >= least).length;
      item.look = `look ${item.colours} ${size} ${item.spacing < -0.1 * item.size}${on}`;
      suspect(item.look, null, null, CERTAIN);
    }
  }

  // Calls `suspect` with the sort of fault, the items that it is between, its amount, and what else may bear on it.
  function findSuspects(items, suspect) {
    const { innerWidth, innerHeight, document } = items[0].element.ownerDocument.defaultView;
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    const isLocked = items.some((item) => item.isPage && !item.clips && /hidden|clip/.test(item.overflowY));
    const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight, isLocked };
    const leftwards = document.defaultView.getComputedStyle(document.body ?? items[0].element).direction === "rtl";
    const page = { ...EVERYWHERE, top: 0, left: leftwards ? innerWidth - scrollWidth : 0 }; // what scrolling reaches
    if (scrollWidth > innerWidth) suspect("window page", items[0], null, scrollWidth - innerWidth);
    const shapes = [];
    for (const item of items) {
      const { element } = item;
      const box = (item.box = element.getBoundingClientRect());
      findClips(item, page, view);
      if (item.hidden || (box.width && box.right <= page.left)) continue;
      // The page moves on from under a bar at the foot of the window until its end, and from under a button for good.
      const isAtTheFoot = item.fixed?.box.top > innerHeight / 2 && scrollHeight > innerHeight;
      const isABar = isAtTheFoot && item.fixed.box.width >= innerWidth / 2 && item.fixed.box.bottom >= innerHeight - 1;
      const drop = isAtTheFoot ? scrollHeight - (isABar ? innerHeight : 0) : 0;
      const add = (part, whole, clip) => {
        const rest = shared(whole, clip);
        Object.assign(rest, { top: rest.top + drop, bottom: rest.bottom + drop });
        if (!isEmpty(rest)) shapes.push({ item, part, box: rest, on: "" });
      };
      const lines = inkOf(item);
      item.wraps = lines.some((line) => line.top > lines[0].bottom);
      if (lines.length) {
        findStrays(item, "text", lines.reduce(around), view, suspect);
        for (const line of lines) add("text", line, item.inner);
      }
      if (item.wraps && item.display !== "inline") {
        // Its lines may end inside or outside, by where they happen to wrap.
        const loose = (sort, ...rest) => /^(window|frame) room (left|right)/.test(sort) && suspect("loose", ...rest);
        findStrays(item, "room", box, view, loose);
      }
      const isMainPane = item.clips && box.height > 0.75 * innerHeight && box.width > 0.45 * innerWidth;
      if (isMainPane && SCROLLS.test(item.overflowX) && element.scrollWidth > element.clientWidth) {
        suspect("window pane", item, null, element.scrollWidth - element.clientWidth);
      }
      if (item.effects && !item.faded) suspect("effect", item, null, CERTAIN, false, item.effects);
      if (isEmpty(box) || item.isPage) continue;
      if (!item.faded && (item.paints || item.isPicture || (item.isControl && !lines.length))) {
        findStrays(item, "box", box, view, suspect);
        for (const piece of item.display === "inline" ? element.getClientRects() : [box]) add("box", piece, item.outer);
      } else if (item.position !== "static") {
        add("sheet", box, item.outer); // it draws nothing, and may still take the clicks
      }
      if (item.needs > box.width) suspect("cut field right", item, null, item.needs - box.width);
      if (element.localName === "img" && element.complete && !element.naturalWidth) {
        suspect("broken", item, null, CERTAIN);
      }
    }
    if (shapes.every(({ part }) => part === "sheet")) suspect("blank", items[0], null, CERTAIN);
    findMeetings(shapes, suspect);
    findLooks(shapes, suspect);
  }

  return { itemsOf, findSuspects };
}
