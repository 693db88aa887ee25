// A bar that keeps moving between reports, and never goes back within one activity.
import { el, mount } from "./dom.js";

const AHEAD_SECONDS = 6;

export default function progress(part) {
  const { doing, detail, share, seconds } = part.data;
  const root = mount(part, doing.replace("\u2026", ""), (root) => {
    Object.assign(root, { role: "status", doing: el("b"), detail: el("span.faint"), fill: el("div"), reached: 0 });
    root.fill.style.width = `${100 * share}%`;
    return [el("div.legend", {}, root.doing, root.detail), el("div.bar", {}, root.fill)];
  });
  const ahead = seconds ? (1 - share) * Math.min(0.9, AHEAD_SECONDS / seconds) : 0;
  root.reached = Math.max(root.reached, share + ahead);
  root.doing.textContent = doing;
  root.detail.textContent = detail;
  root.fill.classList.toggle("mr-unknown", !root.reached);
  root.fill.style.transitionDuration = `${ahead ? AHEAD_SECONDS : 1}s`;
  requestAnimationFrame(() => (root.fill.style.width = `${100 * root.reached}%`));
}
