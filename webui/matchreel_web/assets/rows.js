// A list of matches, reels, plays or people. A long one shows a few at a time.
import { button, el, mount } from "./dom.js";

const SETTLE_MS = 500;

export default function rows(part) {
  const { rows, atOnce } = part.data;
  const tap = (action, id) => part.setTriggerValue("tap", { action, id });

  // A new row may come up under the thumb, and the second half of a double tap is not for it.
  function actionButton(row) {
    const action = button(row.action, () => tap(row.action, row.id));
    action.disabled = true;
    setTimeout(() => (action.disabled = false), SETTLE_MS);
    return action;
  }

  function draw(row) {
    const picture = row.picture && el("img", { alt: "", loading: "lazy", src: row.picture });
    const words = el("span", {}, el("b", {}, row.title), el("span.faint", {}, row.detail));
    const face = [picture && el("span.thumb", {}, picture), words];
    return el(
      "div.row",
      {},
      row.opens
        ? el("button.open", { type: "button", onclick: () => tap("open", row.id) }, ...face)
        : el("div.open", {}, ...face),
      row.action && actionButton(row),
    );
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
