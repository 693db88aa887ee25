// A frame over the picture that is dragged to where a clip should look.
import { el } from "./dom.js";

// `shares` are the frame's of the picture, whose pixels are `size`. `moved` takes its centre.
export function aiming(shares, size, moved) {
  const frame = el("div.aim", { ariaLabel: "The clip's frame" });
  const element = el("div.aiming", {}, frame);
  // The picture is as large as fits its 16:9 screen.
  const filled = Math.min(1, size[0] / size[1] / (16 / 9));
  element.style.inset = `${50 * (1 - (filled * 16 * size[1]) / (9 * size[0]))}% ${50 * (1 - filled)}%`;

  function show(aim) {
    element.hidden = !aim;
    if (!aim) return;
    const [left, top] = aim.map((share, axis) => `${100 * (share - shares[axis] / 2)}%`);
    Object.assign(frame.style, { left, top, width: `${100 * shares[0]}%`, height: `${100 * shares[1]}%` });
  }

  function point({ x, y }) {
    const box = element.getBoundingClientRect();
    const pointed = [(x - box.left) / box.width, (y - box.top) / box.height];
    moved(pointed.map((share, axis) => Math.min(Math.max(share, shares[axis] / 2), 1 - shares[axis] / 2)));
  }

  element.onpointerdown = (down) => {
    element.setPointerCapture(down.pointerId);
    element.onpointermove = point;
    point(down);
  };
  element.onlostpointercapture = () => (element.onpointermove = null);
  return { element, show };
}
