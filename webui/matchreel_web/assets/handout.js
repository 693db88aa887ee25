// A link or some text to pass on: copied, or sent through the phone's share sheet.
import { button, el, mount } from "./dom.js";

export default function handout(part) {
  const { text, sendable } = part.data;
  mount(part, text, () => {
    const shown = el("div.link.text", {}, text);
    const copy = button("Copy", async () => {
      getSelection().selectAllChildren(shown);
      // The clipboard is only offered to HTTPS pages, which one on the home network is not.
      await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
      copy.textContent = "Copied";
    });
    const share = () => navigator.share({ url: text }).catch(() => {});
    const send = sendable && navigator.share && button("Send the link", share, "button.button.primary");
    return [shown, el("div.buttons", {}, send, copy)];
  });
}
