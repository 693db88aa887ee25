// One play, with buttons that move its ends.
import { button, clock, el, mount } from "./dom.js";
import { Viewer } from "./viewer.js";

const STEP_SECONDS = 2;
const SHORTEST_SECONDS = 2;

export default function preview(part) {
  // A new label may change the clip, and must not undo ends that are being moved.
  const root = mount(part, part.data.id, (root) => {
    const choose = (keep, ends) => root.latest.setTriggerValue("choose", { keep, ends });
    const [file] = part.data.parts;
    const ends = { start: part.data.start, end: part.data.end };
    const labels = { start: el("span"), end: el("span") };
    const toggle = button("", () => viewer.toggle());
    const moved = () => ends.start !== part.data.start || ends.end !== part.data.end;
    const keep = button("", () => choose(true, moved() && ends), "button.button.primary");
    const drop = button("Drop it", () => choose(false, false));
    const viewer = new Viewer(part.data, show);

    function show() {
      toggle.textContent = viewer.playing ? "Pause" : "Play";
      labels.start.textContent = `Starts at ${clock(ends.start)}`;
      labels.end.textContent = `Ends at ${clock(ends.end)}`;
      keep.textContent = moved() ? `Keep these ${Math.round(ends.end - ends.start)} s` : "Keep it";
    }

    function move(which, seconds) {
      const [least, most] =
        which === "start"
          ? [0, ends.end - SHORTEST_SECONDS]
          : [ends.start + SHORTEST_SECONDS, file.seconds];
      ends[which] = Math.max(0, Math.min(Math.max(ends[which] + seconds, least), most));
      Object.assign(viewer, ends).play(which === "start" ? ends.start : Math.max(ends.start, ends.end - 3));
    }

    function stepper(which) {
      const step = (label, seconds) =>
        Object.assign(button(label, () => move(which, seconds)), { ariaLabel: `${which} ${label}` });
      return el("div.stepper", {}, labels[which], step("Earlier", -STEP_SECONDS), step("Later", STEP_SECONDS));
    }

    Object.assign(viewer, ends).play(ends.start);
    return [viewer.element, toggle, stepper("start"), stepper("end"), el("div.buttons", {}, drop, keep)];
  });
  root.latest = part;
}
