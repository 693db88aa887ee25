// Stills of a video in a row, with a handle at each end of the clip.
import { clock, el } from "./dom.js";

const STILLS = 7;
const MARGIN_SECONDS = 8;
const SHORTEST_SECONDS = 2;
// The server refuses ends that are much further than this from the play.
const REACH_SECONDS = 85;

// `ends` is changed in place. `moved(which, released)` is called as a handle moves.
export function filmstrip(file, moment, ends, moved) {
  const least = Math.max(0, Math.min(ends.start, moment - REACH_SECONDS));
  const most = Math.min(file.seconds, Math.max(ends.end, moment + REACH_SECONDS));
  const [stills, chosen, playhead] = [el("div.stills"), el("div.chosen"), el("i.playhead")];
  const handles = { start: handle("start"), end: handle("end") };
  const track = el("div.track", {}, stills, el("div.shade", {}, chosen), playhead, handles.start, handles.end);
  let first, last;
  const percent = (time) => `${(100 * (time - first)) / (last - first)}%`;

  // After each move there is room to pull either handle further.
  function frame() {
    first = Math.max(least, ends.start - MARGIN_SECONDS);
    last = Math.min(most, ends.end + MARGIN_SECONDS);
    const seconds = Array.from({ length: STILLS }, (_, n) => first + ((n + 0.5) * (last - first)) / STILLS);
    stills.replaceChildren(...seconds.map((at) => el("img", { alt: "", src: `/videos/${file.video}/${Math.floor(at)}.jpg` })));
    draw();
  }

  function draw() {
    Object.assign(chosen.style, { left: percent(ends.start), width: percent(first + ends.end - ends.start) });
    for (const [which, element] of Object.entries(handles)) {
      element.style.left = percent(ends[which]);
      Object.assign(element, { ariaValueNow: ends[which], ariaValueText: clock(ends[which]) });
    }
  }

  function move(which, time) {
    const [low, high] = which === "start" ? [first, ends.end - SHORTEST_SECONDS] : [ends.start + SHORTEST_SECONDS, last];
    ends[which] = Math.max(least, Math.min(Math.max(Math.round(10 * time) / 10, low), high, most));
    draw();
    moved(which, false);
  }

  function release(which) {
    if (ends.start - first < 1 || last - ends.end < 1) frame();
    moved(which, true);
  }

  function handle(which) {
    const element = el(`div.handle.${which}`, { role: "slider", tabIndex: 0, ariaLabel: `The clip's ${which}` });
    element.onpointerdown = (down) => {
      const from = ends[which];
      element.setPointerCapture(down.pointerId);
      element.onpointermove = ({ x }) => move(which, from + ((x - down.x) * (last - first)) / track.offsetWidth);
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      release(which);
    };
    element.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      move(which, ends[which] + step);
      release(which);
    };
    return element;
  }

  frame();
  const showTime = (time) => (playhead.style.left = percent(Math.min(Math.max(time, first), last)));
  return { element: el("div.filmstrip", {}, track), showTime };
}
