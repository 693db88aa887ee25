// A line near the thumb that says how an action went. It stays long enough to be read.
import { el } from "./dom.js";

const LEAST_MS = 3000;
const MS_A_LETTER = 70;
const region = el("div.toasts", { ariaLive: "polite" });
document.body.append(region);

export function toast(text, problem = false) {
  const line = el(problem ? "p.toast.refusal" : "p.toast", {}, text);
  region.replaceChildren(line);
  setTimeout(() => line.remove(), (problem ? 2 : 1) * LEAST_MS + MS_A_LETTER * text.length);
}
