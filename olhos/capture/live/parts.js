// Tells where elements are, without marking them. `reveal` scrolls them into sight, until a call with "restore".
(elements, task) => {
  const SCROLLED = Symbol.for("olhos.scrolled");
  const page = document.scrollingElement ?? document.documentElement;
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;

  function pathOf(element) {
    const steps = [];
    let node = element;
    for (; node.parentNode !== document && node.parentNode; node = node.parentNode) {
      steps.unshift(`:nth-child(${[...node.parentNode.children].indexOf(node) + 1})`);
    }
    return [node.host ? `${pathOf(node.host)} >>> :host` : ":root", ...steps].join(" > ");
  }

  // Not scrollIntoView, which would move the frames around this one too, at a time of its choosing.
  function reveal(element) {
    const shortfall = (start, end, from, to) => (start < from ? start - from : Math.max(0, Math.min(start - from, end - to)));
    for (let node = parentOf(element); node; node = parentOf(node)) {
      const { x, y } = node === page ? { x: 0, y: 0 } : node.getBoundingClientRect();
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const [dx, dy] = [shortfall(left, right, x, x + node.clientWidth), shortfall(top, bottom, y, y + node.clientHeight)];
      (window[SCROLLED] ??= []).push([node, node.scrollLeft, node.scrollTop]);
      node.scrollBy({ left: dx, top: dy, behavior: "instant" });
    }
  }

  if (task === "restore") {
    for (const [node, left, top] of window[SCROLLED]?.reverse() ?? []) node.scrollTo({ left, top, behavior: "instant" });
    return delete window[SCROLLED];
  }
  return elements.filter((element) => element.isConnected).map((element) => {
    if (task === "reveal") reveal(element);
    const { x, y, width, height } = element.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(element);
    const scale = width / element.offsetWidth || 1;
    const [dx, dy] = [element.clientLeft + parseFloat(paddingLeft), element.clientTop + parseFloat(paddingTop)];
    return {
      path: pathOf(element),
      shown: width > 0 && height > 0 && element.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
      box: [x, y, width, height],
      content: [x + (dx || 0) * scale, y + (dy || 0) * scale, scale], // of a frame: its origin and its zoom
      window: [scrollX, scrollY, innerWidth, innerHeight],
      name: element.localName + (element.id ? `#${element.id}` : element.classList.length ? `.${element.classList[0]}` : ""),
    };
  });
}
