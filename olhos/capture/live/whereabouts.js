// Helps a WebDriver, which stands in one frame and cannot say which, to find its way through a page's frames.
(task) => {
  const MARK = Symbol.for("olhos.start");
  const owners = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) => {
      if (element.shadowRoot) return owners(element.shadowRoot);
      return element.matches("iframe, frame") && element.getClientRects().length ? [element] : [];
    });
  return {
    mark: () => window === window.top || !(window[MARK] = true),
    take: () => MARK in window && delete window[MARK],
    owners: () => owners(document),
  }[task]();
}
