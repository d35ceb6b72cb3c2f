// Describes one document as Chrome's DOMSnapshot.captureSnapshot would, with nothing but the standard DOM.
// An element that may draw what a script cannot read gets the attribute "olhos:unread" in the reply, not in the page.
({ styleNames, idOf }) => {
  const FIELDS = new Set(["input", "textarea"]);
  const WITHOUT_CONTENT = new Set(["script", "style", "template", "head", "textarea"]);
  if (!matchMedia("(scripting: none)").matches) WITHOUT_CONTENT.add("noscript");
  const NEVER_DRAWN = new Set(["defs", "symbol", "clipPath", "mask", "marker", "pattern", "title", "desc"]);
  const REPLACED = /^(img|video|canvas|iframe|embed|object|select|textarea|br|progress|meter)$/;
  const SHADOW_HOSTS = /^(div|span|p|h\d|article|aside|blockquote|header|footer|main|nav|section)$/;
  const LONGEST_ATTRIBUTE = 2000;
  const [left, top] = [scrollX, scrollY];

  const strings = new Map();
  const intern = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const columns = (...names) => Object.fromEntries(names.map((name) => [name, []]));
  const append = (table, row) => Object.entries(row).map(([name, value]) => table[name].push(value))[0] - 1;
  const nodes = columns("parentIndex", "nodeType", "nodeName", "nodeValue", "backendNodeId", "attributes");
  for (const name of ["inputValue", "textValue", "pseudoType", "currentSourceURL"]) {
    nodes[name] = columns("index", "value");
  }
  for (const name of ["inputChecked", "optionSelected"]) nodes[name] = columns("index");
  const layout = columns("nodeIndex", "styles", "bounds", "text", "paintOrders");
  const textBoxes = columns("layoutIndex", "bounds", "start", "length");
  const bounds = ({ x, y, width, height }) => [x + left, y + top, width, height];

  function addNode(parent, type, name, text, id, attributes = []) {
    const row = { parentIndex: parent, nodeType: type, nodeName: intern(name), nodeValue: intern(text) };
    return append(nodes, { ...row, backendNodeId: id, attributes: attributes.map(intern) });
  }

  const markUnread = (index, why) => nodes.attributes[index].push(intern("olhos:unread"), intern(why));

  // `lines` are pairs of a rectangle and its text.
  function addLayout(index, styles, rectangle, layer, lines = []) {
    const text = intern(lines.map(([, letters]) => letters).join(""));
    const layoutIndex = append(layout, { nodeIndex: index, styles, bounds: bounds(rectangle), text, paintOrders: layer });
    let start = 0;
    for (const [line, { length }] of lines) {
      append(textBoxes, { layoutIndex, bounds: bounds(line), start, length });
      start += length;
    }
  }

  // A property that this browser lacks has no effect in it.
  const stylesOf = (style, onTop = false) =>
    styleNames.map((name) => intern(name === "overlay" && onTop ? "auto" : style.getPropertyValue(name) || "none"));

  // Paint order, by the rules of CSS 2's appendix E, in the layers that Chrome would make.

  const newLayer = (z = 0) => ({ z, inFlow: [], stacked: [], order: 0 });
  const rootLayer = newLayer();
  const topLayers = [];
  const EFFECTS = ["transform", "translate", "rotate", "scale", "perspective", "filter", "backdrop-filter"];
  const isSet = (style, name) => (style.getPropertyValue(name) || "none") !== "none";
  const holdsFixed = (style) =>
    EFFECTS.some((name) => isSet(style, name)) ||
    /transform|filter|perspective/.test(style.willChange) ||
    /paint|layout|strict|content/.test(style.contain);

  // The layer that an element is painted in, and the stacking context of its descendants.
  function enter(style, outer, onTop) {
    const ranked = style.zIndex !== "auto" && (style.position !== "static" || /flex|grid/.test(outer.display));
    const isContext =
      onTop ||
      ranked ||
      /fixed|sticky/.test(style.position) ||
      style.opacity !== "1" ||
      style.isolation === "isolate" ||
      style.mixBlendMode !== "normal" ||
      ["clip-path", "mask-image"].some((name) => isSet(style, name)) ||
      holdsFixed(style);
    let { layer, context } = outer;
    if (isContext || style.position !== "static") {
      (onTop ? topLayers : context.stacked).push((layer = newLayer(ranked && !onTop ? Number(style.zIndex) : 0)));
    } else if (style.overflowX !== "visible" && style.display !== "inline") {
      layer.inFlow.push((layer = newLayer()));
    }
    return { layer, context: isContext ? layer : context, display: style.display };
  }

  function numberLayers() {
    const pending = [rootLayer, ...topLayers].reverse();
    for (let order = 0; pending.length; order++) {
      const layer = pending.pop();
      layer.order = order;
      const stacked = layer.stacked.sort((one, other) => one.z - other.z);
      const inside = [...stacked.filter(({ z }) => z < 0), ...layer.inFlow, ...stacked.filter(({ z }) => z >= 0)];
      for (const one of inside.reverse()) pending.push(one);
    }
    layout.paintOrders = layout.paintOrders.map(({ order }) => order);
  }

  // Text.

  const range = document.createRange();
  const drawn = (rectangles) => [...rectangles].filter(({ width, height }) => width > 0 && height > 0);
  const onOneLine = (one, other) => Math.abs(one.top + one.bottom - other.top - other.bottom) < one.height;

  function around(one, other) {
    const [x, y] = [Math.min(one.left, other.left), Math.min(one.top, other.top)];
    return new DOMRect(x, y, Math.max(one.right, other.right) - x, Math.max(one.bottom, other.bottom) - y);
  }

  function rectanglesOf(node, start, end) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return drawn(range.getClientRects());
  }

  function asPainted(text, style) {
    if (isSet(style, "-webkit-text-security")) return text.replace(/\S/gu, "•");
    if (style.textTransform === "uppercase") return text.toUpperCase();
    if (style.textTransform === "lowercase") return text.toLowerCase();
    if (style.textTransform !== "capitalize") return text;
    return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
  }

  // Halves a stretch of text until each part lies on one line, then joins the parts line by line.
  function linesOf(node, style) {
    const { data } = node;
    const lines = [];
    const place = (start, end) => {
      const rectangles = rectanglesOf(node, start, end);
      let middle = (start + end) >> 1;
      if (/[\udc00-\udfff]/.test(data[middle])) middle++;
      if (start < middle && middle < end && !rectangles.every((one) => onOneLine(one, rectangles[0]))) {
        place(start, middle);
        place(middle, end);
        return;
      }
      const last = lines.at(-1);
      // The first letter after a hyphen also reports the hyphen, on the line before.
      const box = rectangles.length ? rectangles.filter((one) => onOneLine(one, rectangles.at(-1))).reduce(around) : null;
      if (box && !(last && onOneLine(last.box, box))) lines.push({ box, start, end });
      else if (last) Object.assign(last, { box: box ? around(last.box, box) : last.box, end });
    };
    place(0, data.length);
    const collapses = !/^pre(-wrap)?$|break-spaces/.test(style.whiteSpace);
    return lines.map(({ box, start, end }) => {
      const letters = data.slice(start, end);
      return [box, asPainted(collapses ? letters.replace(/[ \t\r\n]+/g, " ") : letters, style)];
    });
  }

  function addText(node, outer) {
    const hidesLetters = outer.style && isSet(outer.style, "-webkit-text-security");
    const index = addNode(outer.index, 3, "#text", hidesLetters ? "•" : node.data, 0);
    const lines = outer.laysOut && node.data.trim() ? linesOf(node, outer.style) : [];
    if (lines.length) addLayout(index, outer.styles, lines.map(([box]) => box).reduce(around), outer.layer, lines);
  }

  // ::before and ::after. No script can measure them, so they are placed from their styles and their neighbours.

  const ruler = document.createElement("canvas").getContext("2d");
  const px = (value) => (value.endsWith("px") ? parseFloat(value) : NaN);
  const sides = (style, name) => ["Left", "Top", "Right", "Bottom"].map((side) => px(style[name(side)]) || 0);
  const borders = (style) => sides(style, (side) => `border${side}Width`);
  const paddings = (style) => sides(style, (side) => `padding${side}`);
  const inset = ({ x, y, width, height }, [l, t, r, b]) => new DOMRect(x + l, y + t, width - l - r, height - t - b);
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;

  // The text of a `content` value, and whether it has a part that only the browser can work out.
  function contentOf(element, content) {
    const unescaped = (text) =>
      text.replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)));
    let [text, counted] = ["", false];
    const tokens = /"((?:[^"\\]|\\.)*)"|([\w-]+)\(((?:"(?:[^"\\]|\\.)*"|[^")])*)\)|[\w-]+|\//g;
    for (const [token, string, name, argument] of content.matchAll(tokens)) {
      if (token === "/") break; // what follows is for screen readers
      if (string) text += unescaped(string);
      else if (name === "attr") text += element.getAttribute(argument.split(/[ ,]/)[0]) ?? "";
      else text += { "open-quote": "“", "close-quote": "”" }[token] ?? "";
      counted ||= /^counters?$/.test(name);
    }
    return { text, counted };
  }

  function containingBox(element, position) {
    for (let node = element; node; node = parentOf(node)) {
      const style = getComputedStyle(node);
      if (holdsFixed(style) || (position === "absolute" && style.position !== "static")) {
        const { x, y } = inset(node.getClientRects()[0] ?? node.getBoundingClientRect(), borders(style));
        return { x: x - node.scrollLeft, y: y - node.scrollTop };
      }
    }
    return position === "fixed" ? { x: 0, y: 0 } : { x: -left, y: -top };
  }

  // The first or last piece of an element's content that takes part in its flow.
  function neighbour(element, atEnd) {
    const children = childrenOf(element);
    for (const child of atEnd ? children.reverse() : children) {
      const inFlow = child.nodeType === 1 && !/absolute|fixed/.test(getComputedStyle(child).position);
      const rectangles = child.nodeType === 3 ? rectanglesOf(child, 0, child.length) : inFlow ? child.getClientRects() : [];
      const found = drawn(rectangles).at(atEnd ? -1 : 0);
      if (found) return found;
    }
  }

  function placeInFlow(element, host, style, atEnd, width, height) {
    const whole = [...element.getClientRects()].at(atEnd ? -1 : 0);
    const room = inset(inset(whole, borders(host)), paddings(host));
    const [before, above, after, below] = sides(style, (side) => `margin${side}`);
    const [first, middle, last] = [room.x + before, room.x + (room.width - width) / 2, room.right - after - width];
    const level = (box) => box.y + (box.height - height) / 2;
    const flexible = /flex|grid/.test(host.display);
    const beside = neighbour(element, atEnd);
    if (style.float !== "none" && !flexible) return [/right|end/.test(style.float) ? last : first, room.y + above];
    if (flexible ? /column/.test(host.flexDirection) : !style.display.startsWith("inline")) {
      const x = flexible && /center/.test(host.alignItems) ? middle : first;
      return [x, atEnd && beside ? room.bottom - below - height : room.y + above];
    }
    const spread = flexible ? `${host.justifyContent} ${host.justifyItems}` : host.textAlign;
    if (!beside) {
      const centred = flexible ? /center/.test(host.alignItems) : room.height <= Math.max(2 * height, px(host.lineHeight) || 0);
      return [/center/.test(spread) ? middle : /right|end/.test(spread) ? last : first, centred ? level(room) : room.y + above];
    }
    const gap = flexible ? px(host.columnGap) || 0 : 0;
    const y = level(flexible && /center/.test(host.alignItems) ? room : beside);
    const onTheRight = atEnd !== (host.direction === "rtl");
    if (spread.includes("space-between")) return [onTheRight ? last : first, y];
    return [onTheRight ? beside.right + gap + before : beside.left - gap - after - width, y];
  }

  function transformed(box, style) {
    const [x, y] = style.transformOrigin.split(" ").map((value) => px(value) || 0);
    const share = (value = "0px", whole) => (value.endsWith("%") ? (parseFloat(value) * whole) / 100 : px(value) || 0);
    const [dx, dy] = (style.translate ?? "").split(" ");
    const matrix = new DOMMatrix()
      .translate(box.x + x + share(dx, box.width), box.y + y + share(dy, box.height))
      .multiply(new DOMMatrix(style.transform.startsWith("matrix") ? style.transform : "none"))
      .translate(-x, -y);
    const corners = [[0, 0], [box.width, 0], [box.width, box.height], [0, box.height]];
    return new DOMQuad(...corners.map(([x, y]) => matrix.transformPoint({ x, y }))).getBounds();
  }

  function addPseudoElement(element, kind, outer) {
    const style = getComputedStyle(element, `::${kind}`);
    if (/^(none|normal|)$/.test(style.content) || style.display === "none") return;
    const { text, counted } = contentOf(element, style.content);
    const letters = asPainted(text, style);
    ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const measured = ruler.measureText(letters + (counted ? "0" : ""));
    const lineHeight = measured.fontBoundingBoxAscent + measured.fontBoundingBoxDescent;
    const edges = borders(style).map((border, side) => border + paddings(style)[side]);
    const extent = (name, ofText, edge) => {
      const given = style.display === "inline" ? NaN : px(style[name]);
      return Number.isNaN(given) ? ofText + edge : given + (style.boxSizing === "border-box" ? 0 : edge);
    };
    const width = extent("width", measured.width, edges[0] + edges[2]);
    const height = extent("height", lineHeight, edges[1] + edges[3]);
    let [x, y] = placeInFlow(element, outer.style, style, kind === "after", width, height);
    if (/absolute|fixed/.test(style.position)) {
      const corner = containingBox(element, style.position);
      if (style.left.endsWith("px")) x = corner.x + px(style.left) + (px(style.marginLeft) || 0);
      if (style.top.endsWith("px")) y = corner.y + px(style.top) + (px(style.marginTop) || 0);
    } else if (style.position === "relative") {
      [x, y] = [x + (px(style.left) || 0), y + (px(style.top) || 0)];
    }
    const plain = new DOMRect(x, y, width, height);
    const box = style.display === "inline" ? plain : transformed(plain, style);
    const room = inset(box, edges);
    const spare = Math.max(0, room.width - measured.width);
    const indent = /center/.test(`${style.textAlign} ${style.justifyContent}`) ? spare / 2 : 0;
    const wraps = measured.width > room.width + 1 && room.height >= 2 * lineHeight;
    const line = wraps ? room : new DOMRect(room.x + indent, room.y + (room.height - lineHeight) / 2, measured.width, lineHeight);
    const index = addNode(outer.index, 1, `::${kind}`, "", 0);
    append(nodes.pseudoType, { index, value: intern(kind) });
    const lines = letters.trim() && box.width && box.height ? [[line, letters]] : [];
    addLayout(index, stylesOf(style), box, enter(style, outer).layer, lines);
    if (counted) markUnread(index, "counter");
  }

  // Elements.

  function childrenOf(element) {
    const assigned = element.localName === "slot" ? element.assignedNodes() : [];
    return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
  }

  const isSecret = (field, style) =>
    /^(password|hidden)$/.test(field.type) ||
    /password/i.test(field.getAttribute("autocomplete") ?? "") ||
    isSet(style, "-webkit-text-security");

  function addState(element, index, style) {
    const tag = element.localName;
    if (FIELDS.has(tag)) {
      const value = element.value && isSecret(element, style) ? "•" : element.value;
      append(tag === "input" ? nodes.inputValue : nodes.textValue, { index, value: intern(value) });
    }
    if (tag === "input" && element.checked) append(nodes.inputChecked, { index });
    if (tag === "option" && element.selected) append(nodes.optionSelected, { index });
    if (tag === "img") append(nodes.currentSourceURL, { index, value: intern(element.currentSrc) });
  }

  // A closed shadow root cannot be detected; these are the elements that could have one.
  const mayHideContent = (element) =>
    !element.shadowRoot &&
    (element.localName.includes("-")
      ? element.matches(":defined")
      : SHADOW_HOSTS.test(element.localName) && ![...element.childNodes].some((child) => child.nodeType === 1 || child.data.trim()));

  // Adds an element, and returns what its children need to know of it.
  function addElement(element, outer) {
    const tag = element.localName;
    const style = getComputedStyle(element);
    const attributes = [...element.attributes]
      .filter(({ name }) => name !== "value" || !FIELDS.has(tag) || !isSecret(element, style))
      .flatMap(({ name, value }) => [name, value.slice(0, LONGEST_ATTRIBUTE)]);
    const index = addNode(outer.index, 1, element.nodeName, "", idOf(element), attributes);
    addState(element, index, style);
    const laidOut = (outer.laysOut || element === outer.summary) && !NEVER_DRAWN.has(tag) && style.display !== "none";
    if (!laidOut) return { ...outer, index, style, laysOut: false, summary: null, hasBox: false };
    const onTop = element.matches(":modal, :popover-open, :fullscreen");
    const hasBox = element.getClientRects().length > 0;
    const inner = { ...outer, ...(hasBox && enter(style, outer, onTop)), index, style, hasBox };
    inner.styles = stylesOf(style, onTop);
    if (hasBox) addLayout(index, inner.styles, element.getBoundingClientRect(), inner.layer);
    if (hasBox && mayHideContent(element)) markUnread(index, "shadow");
    // Asking for the boxes of content that the browser skips would lay it out, though it is not drawn.
    const shut = tag === "details" && !element.open;
    const dropsDown = tag === "select" && !element.multiple && element.size < 2;
    inner.laysOut = !shut && !dropsDown && tag !== "option" && style.contentVisibility !== "hidden";
    inner.summary = shut ? element.querySelector(":scope > summary") : null;
    return inner;
  }

  const root = { index: addNode(-1, 9, "#document", "", 0), layer: rootLayer, context: rootLayer, laysOut: true };
  addLayout(root.index, [], new DOMRect(-left, -top, innerWidth, innerHeight), rootLayer);
  const pending = [[document.documentElement, root]];
  while (pending.length) {
    const [node, outer, pseudo] = pending.pop();
    if (pseudo) addPseudoElement(node, pseudo, outer);
    else if (node.nodeType === 3) addText(node, outer);
    else if (node.nodeType === 1) {
      const inner = addElement(node, outer);
      if (WITHOUT_CONTENT.has(node.localName)) continue;
      const decorated = inner.hasBox && inner.laysOut && node instanceof HTMLElement && !REPLACED.test(node.localName);
      if (decorated) pending.push([node, inner, "after"]);
      for (const child of childrenOf(node).reverse()) pending.push([child, inner]);
      if (decorated) pending.push([node, inner, "before"]);
    }
  }
  numberLayers();
  const { scrollWidth: contentWidth, scrollHeight: contentHeight } = document.scrollingElement ?? document.documentElement;
  const extent = { scrollOffsetX: left, scrollOffsetY: top, contentWidth, contentHeight };
  return { documents: [{ nodes, layout, textBoxes, ...extent }], strings: [...strings.keys()] };
}
