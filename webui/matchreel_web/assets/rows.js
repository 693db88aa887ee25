// A list of plays, videos or people. A long one shows a few at a time.
import { button, el, mount, thumb } from "./dom.js";

const STYLES = { Remove: ".danger", "Turn off": ".danger", Confirm: ".good" };
const SIGNS = { Confirm: "\u2713", "Move up": "\u2191" };
const WAIT_MS = 4000;

export default function rows(part) {
  const { rows, atOnce } = part.data;

  // The row dims at once, so that a tap shows on a slow line too.
  function tap(action, row, element) {
    element.classList.add("mr-waiting");
    setTimeout(() => element.classList.remove("mr-waiting"), action === "Remove" ? 300 : WAIT_MS);
    part.setTriggerValue("tap", { action, id: row.id });
  }

  function seek(time) {
    const video = document.querySelector(".mr-video");
    if (!video) return;
    video.scrollIntoView({ block: "center", behavior: "smooth" });
    Object.assign(video, { currentTime: time }).play().catch(() => {});
  }

  function draw(row) {
    const words = el("span.words", {}, el("b", {}, row.title), el("span.faint", {}, row.detail));
    const face = [row.picture && thumb(row.picture, row.badge), words];
    const onclick = () => (row.seek === null ? tap("open", row, element) : seek(row.seek));
    const action = (label) => {
      const made = button(SIGNS[label] ?? label, () => tap(label, row, element), `button.button${STYLES[label] ?? ""}`);
      return Object.assign(made, { ariaLabel: label, title: label });
    };
    const element = el(
      "div.row",
      {},
      row.opens ? el("button.open", { type: "button", onclick }, ...face) : el("div.open", {}, ...face),
      ...row.actions.map(action),
    );
    return element;
  }

  const earlier = part.parentElement.querySelector(".mr-part");
  mount(part, rows, (root) => {
    root.shown = Math.max(atOnce, earlier?.shown ?? 0);
    const more = button("Show more", () => {
      more.before(...rows.slice(root.shown, (root.shown += 3 * atOnce)).map(draw));
      more.hidden = root.shown >= rows.length;
    });
    more.hidden = root.shown >= rows.length;
    return [...rows.slice(0, root.shown).map(draw), more];
  });
}
