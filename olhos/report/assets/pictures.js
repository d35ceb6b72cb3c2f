const CLOSE_UP = { width: 300, height: 64, margin: 16 }; // the least that a close-up shows, in CSS pixels
const CANVAS = { side: 16000, area: 16e6 }; // what every browser can draw on

const addresses = new Map();

function addressOf({ digest }) {
  if (run.served) return Promise.resolve(`png/${digest}`);
  if (!addresses.has(digest)) addresses.set(digest, unpack(digest));
  return addresses.get(digest);
}

async function unpack(digest) {
  while (document.readyState === "loading" && !$(`png-${digest}`)?.nextElementSibling) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  if (!$(`png-${digest}`)) throw new Error("This picture was left out of the report. `olhos review` shows it.");
  const text = atob($(`png-${digest}`).textContent.split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
}

/** The area that holds both of a screen's pictures. */
function areaOf({ picture, earlier }) {
  const most = (side) => Math.max(picture[side], earlier?.[side] ?? 0);
  return [0, 0, most("width"), most("height")];
}

function placed([x, y, width, height], [left, top, across, down]) {
  const shares = { left: (x - left) / across, top: (y - top) / down, width: width / across, height: height / down };
  return Object.entries(shares).map(([side, share]) => `${side}: ${100 * share}%;`).join("");
}

const lost = (why) => element("p.lost", {}, why);

function image(picture, area) {
  const node = element("img.loading", { alt: "", draggable: false, style: placed([0, 0, picture.width, picture.height], area) });
  node.onload = () => node.classList.remove("loading");
  node.onerror = async () => {
    const response = run.served ? await fetch(node.src).catch(() => null) : null;
    node.replaceWith(lost(response && !response.ok ? await response.text() : "This picture could not be loaded."));
  };
  addressOf(picture).then(
    (address) => (node.src = address),
    (error) => node.replaceWith(lost(error.message)),
  );
  return node;
}

/** A part of a screen that keeps its shape at any width. Its children are placed by shares of it. */
const surface = (selector, [, , width, height], ...children) =>
  element(selector, { style: `--width: ${width}px; aspect-ratio: ${width} / ${height}` }, ...children);

/** For each list of boxes, the part of the picture that shows them, or else the first; all are of one size. */
function closeUpAreas(lists, whole) {
  const [, , across, down] = whole;
  const ends = (boxes, axis) => {
    const shown = boxes.slice(0, MOST_BOXES);
    return [Math.min(...shown.map((box) => box[axis])), Math.max(...shown.map((box) => box[axis] + box[axis + 2]))];
  };
  const size = (axis, least, room) => {
    const spans = lists.map((boxes) => ends(boxes, axis)).map(([start, end]) => end - start + 2 * CLOSE_UP.margin);
    return Math.min(Math.max(...spans, least), room);
  };
  const [width, height] = [size(0, CLOSE_UP.width, across), size(1, CLOSE_UP.height, down)];
  if (lists.some((boxes) => boxes.length > 1) && (width > 2 * CLOSE_UP.width || height > width / 2)) {
    return closeUpAreas(lists.map((boxes) => boxes.slice(0, 1)), whole);
  }
  if (height > width || width * height > (across * down) / 2) return [];
  const from = ([start, end], length, room) => clamp((start + end - length) / 2, 0, room - length);
  return lists.map((boxes) => [from(ends(boxes, 0), width, across), from(ends(boxes, 1), height, down), width, height]);
}

/** The new picture, faded, with each pixel that is not as it was in magenta; and how many those are. */
async function difference(screen) {
  const [, , across, down] = areaOf(screen);
  const pictures = [screen.earlier, screen.picture];
  const images = await Promise.all(
    pictures.map(async (picture) => {
      const node = element("img", { src: await addressOf(picture) });
      await node.decode();
      return node;
    }),
  );
  const exact = images[1].naturalWidth / screen.picture.width;
  const scale = Math.min(exact, CANVAS.side / Math.max(across, down), Math.sqrt(CANVAS.area / (across * down)));
  const [width, height] = [across, down].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = element("canvas", { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  const [before, after] = images.map((node, at) => {
    pen.clearRect(0, 0, width, height);
    pen.drawImage(node, 0, 0, Math.round(pictures[at].width * scale), Math.round(pictures[at].height * scale));
    return pen.getImageData(0, 0, width, height);
  });
  const [old, fresh] = [before, after].map(({ data }) => new Uint32Array(data.buffer));
  const { data } = after;
  let changed = 0;
  for (let pixel = 0, at = 0; pixel < fresh.length; pixel++, at += 4) {
    const differs = old[pixel] !== fresh[pixel];
    const grey = (data[at] + 2 * data[at + 1] + data[at + 2]) / 4;
    changed += differs;
    data[at] = differs ? 255 : grey;
    data[at + 1] = differs ? 0 : grey;
    data[at + 2] = differs ? 170 : grey;
    data[at + 3] = differs ? 255 : 56;
  }
  pen.putImageData(after, 0, 0);
  return { canvas, changed, share: changed / fresh.length, reduced: scale < exact };
}
