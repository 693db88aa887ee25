// A finished reel, playing, with the ways to take it off the page.
import { button, el, mount } from "./dom.js";

// Phones refuse larger files in their share sheet.
const SHEET_BYTES = 50 * 2 ** 20;

export default function reel(part) {
  const { url, poster, name, bytes, width, height } = part.data;
  mount(part, url, () => {
    const video = el("video.video", { src: url, poster, width, height, controls: true, playsInline: true });
    // A phone may refuse sound until it is tapped; then the reel starts silently.
    video.play().catch(() => Object.assign(video, { muted: true }).play().catch(() => {}));
    const sheet = bytes < SHEET_BYTES && navigator.canShare?.({ files: [asFile([])] }) && sendButton();
    const download = el(sheet ? "a.button" : "a.button.primary", { href: `${url}?download`, download: name }, "Download");
    return [video, el("div.buttons", {}, sheet, download)];
  });

  function asFile(content) {
    return new File(content, name, { type: "video/mp4" });
  }

  function sendButton() {
    let file;
    const send = button("Send the video", share, "button.button.primary");
    async function share() {
      try {
        send.textContent = "Getting it\u2026";
        file ??= asFile([await fetch(url).then((r) => (r.ok ? r.blob() : Promise.reject(r)))]);
        send.textContent = "Send the video";
        await navigator.share({ files: [file] });
      } catch (error) {
        // A tap only opens the sheet for a few seconds, which a slow download outlasts.
        if (error.name !== "AbortError") send.textContent = file ? "Ready: tap to send" : "Try again";
      }
    }
    return send;
  }
}
