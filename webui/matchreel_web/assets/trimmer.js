// One play: its picture, a filmstrip to trim it, and a frame to point.
import { aiming } from "./aiming.js";
import { button, clock, el, mount } from "./dom.js";
import { filmstrip } from "./filmstrip.js";
import { Viewer } from "./viewer.js";

const LEAD_SECONDS = 3;

export default function trimmer(part) {
  // A new label may change the clip, and must not undo ends that are being moved.
  const root = mount(part, part.data.id, (root) => {
    const { parts, moment, start, end, kept, frame, size } = part.data;
    const ends = { start, end };
    let aim = part.data.aim;
    let pointing = false;
    const changed = () => ends.start !== start || ends.end !== end || String(aim) !== String(part.data.aim);
    const choose = (keep) => root.latest.setTriggerValue("choose", { keep, changed: keep && changed(), aim, ...ends });
    const labels = [el("span"), el("b"), el("span")];
    const toggle = button("", () => viewer.toggle(), "button.button.repeats");
    const reframe = button("", () => point(aim ? null : [0.5, 0.5]));
    const keep = button("", () => choose(true), "button.button.primary");
    const drop = kept && button("Drop it", () => choose(false));
    const strip = filmstrip(parts[0], moment, ends, moved);
    const overlay = aiming(frame, size, point);
    const pointer = aiming([0, 0], size, mark);
    const spotlight = button("", () => {
      pointing = !pointing;
      viewer.pause();
    });
    const viewer = new Viewer(part.data, show);

    function mark(at) {
      if (!pointing) return;
      pointing = false;
      root.latest.setTriggerValue("choose", { spotlight: at, second: viewer.time });
      show();
    }

    function show() {
      const length = `${Math.round(ends.end - ends.start)} s`;
      [clock(ends.start), length, clock(ends.end)].forEach((text, n) => (labels[n].textContent = text));
      toggle.textContent = viewer.playing ? "Pause" : "Play";
      reframe.textContent = aim ? "Frame it for me" : "Move the framing";
      keep.textContent = changed() || !kept ? `Keep these ${length}` : "Done";
      strip.showTime(viewer.time);
      spotlight.textContent = pointing ? "Now tap them in the picture" : "Mark who to watch";
      overlay.show(pointing ? null : aim);
      pointer.element.hidden = !pointing;
    }

    function point(at) {
      aim = at;
      show();
    }

    function moved(which, released) {
      Object.assign(viewer, ends);
      if (released) return viewer.play(which === "start" ? ends.start : Math.max(ends.start, ends.end - LEAD_SECONDS));
      viewer.pause();
      viewer.seek(Math.min(ends[which], parts[0].seconds - 0.3));
    }

    viewer.element.append(overlay.element, pointer.element);
    pointer.element.replaceChildren();
    Object.assign(viewer, ends).play(start);
    const controls = el("div.buttons", {}, toggle, reframe);
    return [viewer.element, strip.element, el("div.legend.faint", {}, ...labels), controls, spotlight, el("div.dock", {}, drop, keep)];
  });
  root.latest = part;
}
