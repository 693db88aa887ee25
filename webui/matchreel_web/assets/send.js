// The button that takes a reel off the page: through the phone's share sheet, or as a download.
import { button, el, mount } from "./dom.js";
import { toast } from "./toast.js";

// Phones refuse larger files in their share sheet.
const SHEET_BYTES = 50 * 2 ** 20;

export default function send(part) {
  const { url, name, bytes } = part.data;
  mount(part, url, () => {
    if (bytes < SHEET_BYTES && navigator.canShare?.({ files: [asFile([])] })) return [sendButton()];
    const onclick = () => toast("Saving the video");
    return [el("a.button.primary", { href: `${url}?download`, download: name, onclick }, "Download")];
  });

  function asFile(content) {
    return new File(content, name, { type: "video/mp4" });
  }

  function sendButton() {
    let file;
    const sending = button("Send", share, "button.button.primary");
    async function share() {
      try {
        sending.textContent = "Getting it\u2026";
        file ??= asFile([await fetch(url).then((r) => (r.ok ? r.blob() : Promise.reject(r)))]);
        sending.textContent = "Send";
        await navigator.share({ files: [file] });
      } catch (error) {
        // A tap only opens the sheet for a few seconds, which a slow download outlasts.
        if (error.name !== "AbortError") sending.textContent = file ? "Ready: tap to send" : "Try again";
      }
    }
    return sending;
  }
}
