// A finished reel, playing.
import { el, mount } from "./dom.js";

export default function player(part) {
  const { url, poster, width, height } = part.data;
  mount(part, url, () => {
    const video = el("video.video", { src: url, poster, width, height, controls: true, playsInline: true });
    // A phone may refuse sound until it is tapped; then the reel starts silently.
    video.play().catch(() => Object.assign(video, { muted: true }).play().catch(() => {}));
    return [video];
  });
}
