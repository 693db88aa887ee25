// The button that picks a match's videos.
import { button, el, mount } from "./dom.js";
import { APPLE_ADVICE, onApple, pickFiles } from "./files.js";
import { send, sender } from "./sender.js";
import { toast } from "./toast.js";

let latest = null;

export default function picker(part) {
  const { match, label, primary } = (latest = part).data;

  async function take(files) {
    toast("Starting the upload\u2026");
    const begun = await send(files, match, false);
    begun ? latest.setTriggerValue("begun", Number(begun)) : toast(sender.problems[match], true);
  }

  mount(part, part.data, () => [
    onApple && el("p.faint.advice", {}, APPLE_ADVICE),
    button(label, () => pickFiles(take), primary ? "button.button.primary" : "button.button"),
  ]);
}
