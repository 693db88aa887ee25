// The whole match, with a button that adds the moment on screen.
import { button, clock, el, mount } from "./dom.js";
import { Viewer } from "./viewer.js";

const SKIP_SECONDS = 10;

export default function watch(part) {
  mount(part, part.data, () => {
    const last = part.data.parts.at(-1);
    const total = last.start + last.seconds;
    const slider = el("input", { type: "range", max: total, step: 1, value: 0, ariaLabel: "Time in the match" });
    const toggle = button("", () => viewer.toggle());
    const add = button("", () => part.setTriggerValue("add", { time: viewer.time }), "button.button.primary");
    const viewer = new Viewer(part.data, () => slider.held || show(viewer.time));
    const go = (time) => viewer.seek(Math.max(0, Math.min(time, total - 1)));

    function show(time) {
      slider.value = time;
      toggle.textContent = viewer.playing ? "Pause" : "Play";
      add.textContent = `Add the moment at ${clock(time)}`;
    }

    slider.oninput = () => {
      slider.held = true;
      show(slider.valueAsNumber);
    };
    slider.onchange = () => {
      slider.held = false;
      go(slider.valueAsNumber);
    };
    viewer.end = total;
    go(0);
    const back = button(`\u2212${SKIP_SECONDS} s`, () => go(viewer.time - SKIP_SECONDS));
    const on = button(`+${SKIP_SECONDS} s`, () => go(viewer.time + SKIP_SECONDS));
    return [viewer.element, slider, el("div.buttons.repeats", {}, back, toggle, on), el("div.dock", {}, add)];
  });
}
