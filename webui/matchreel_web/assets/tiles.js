// Matches or reels as pictures, in a grid or in a strip that is swiped.
import { el, mount, thumb } from "./dom.js";

export default function tiles(part) {
  const { tiles, layout } = part.data;

  function draw({ id, title, detail, picture, badge, problem, chosen }) {
    const onclick = () => part.setTriggerValue("tap", id);
    const tile = el(
      `${id ? "button" : "div"}.tile${problem ? ".troubled" : ""}`,
      id ? { type: "button", onclick } : {},
      thumb(picture, badge),
      el("b", {}, title),
      el("span.faint", {}, problem || detail),
    );
    if (chosen !== null) tile.ariaPressed = chosen;
    return tile;
  }

  mount(part, tiles, () => [el(`div.${layout}`, {}, ...tiles.map(draw))]);
}
