// A part of page.js: the canvases whose picture keeps changing.
({ select, isShown }) => {
  const APART_MS = 120;
  const LARGEST_SIDE = 512;
  const MOST_CANVASES = 24;
  let [earlier, sampledAt] = [new Map(), 0];

  function pixelsOf(canvas) {
    const [width, height] = [canvas.width, canvas.height].map((side) => Math.min(side, LARGEST_SIDE));
    try {
      const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0, width, height);
      const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
      return pixels.some(Boolean) ? pixels : null; // WebGL reads as empty in a frame that it was not drawn in
    } catch {
      return null; // it is empty, or holds a picture from another origin
    }
  }

  // Within a frame, after the page has drawn. A hidden tab has no frames, hence the timer.
  const sample = (canvases) =>
    new Promise((done) => {
      let taken;
      const take = () => done((taken ??= new Map(canvases.map((canvas) => [canvas, pixelsOf(canvas)]))));
      requestAnimationFrame(take);
      setTimeout(take, 100);
    });

  return {
    // Returns whether there are any to watch.
    async watchCanvases() {
      const canvases = select("canvas").filter(isShown).slice(0, MOST_CANVASES);
      [earlier, sampledAt] = [canvases.length ? await sample(canvases) : new Map(), performance.now()];
      return earlier.size > 0;
    },

    async movedCanvases() {
      await new Promise((done) => setTimeout(done, sampledAt + APART_MS - performance.now()));
      const differs = (one, other) => one && other && one.some((pixel, index) => pixel !== other[index]);
      const moved = [...(await sample([...earlier.keys()]))].filter(([canvas, now]) => differs(now, earlier.get(canvas)));
      earlier = new Map();
      return [moved.map(([canvas]) => canvas)];
    },
  };
}
