// The match's plays from left to right. A tap opens the one that the thumb most likely meant.
import { clock, el, mount } from "./dom.js";

const THUMB_PIXELS = 14;
const TICK_SECONDS = [5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400];
const MOST_TICKS = 5;
// Of the width, what a clip's number needs.
const NUMBER_SHARE = 0.055;

export default function timeline(part) {
  const { seconds, scoring } = part.data;
  const plays = part.data.plays.map(([id, start, end, number, notable, scores]) => ({ id, start, end, number, notable, scores }));
  const percent = (time) => `${(100 * time) / seconds}%`;
  const label = (time, text) => el("span", { style: `left: clamp(0.8em, ${percent(time)}, 100% - 0.8em)` }, text);

  function bar(play) {
    const classes = [play.notable && "notable", play.number && "taken", play.scores && "scores"];
    const element = el(["i", ...classes.filter(Boolean)].join("."));
    Object.assign(element.style, { left: percent(play.start), width: percent(play.end - play.start) });
    return element;
  }

  function numbers() {
    let last = -Infinity;
    const middles = plays.filter(({ number }) => number).map((play) => [(play.start + play.end) / 2, play.number]);
    const spaced = middles.filter(([at]) => at - last > NUMBER_SHARE * seconds && (last = at));
    return spaced.map(([at, number]) => label(at, String(number)));
  }

  function ticks() {
    const step = TICK_SECONDS.find((step) => seconds / step <= MOST_TICKS) ?? seconds;
    const times = Array.from({ length: Math.floor((0.95 * seconds) / step) + 1 }, (_, n) => n * step);
    return times.map((at) => label(at, clock(at)));
  }

  function open(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const pixel = seconds / box.width;
    const time = (event.clientX - box.left) * pixel;
    const distance = (play) =>
      Math.max(play.start - time, time - play.end, 0) / pixel -
      (THUMB_PIXELS * (Boolean(play.number) + play.notable)) / 2;
    const nearest = plays.reduce((best, play) => (distance(play) < distance(best) ? play : best));
    part.setTriggerValue("tap", { action: "open", id: nearest.id });
  }

  const key = (colour, name) => [el("i", { style: `background: var(--mr-${colour})` }), name];
  mount(part, part.data, () => [
    el(
      "div",
      {},
      el("div.scale.numbers", {}, ...numbers()),
      el("button.timeline", { type: "button", ariaLabel: "Timeline", onclick: open }, ...plays.map(bar)),
      el("div.scale.faint", {}, ...ticks()),
      el("div.key.faint", {}, ...key("green", "in the reel"), ...key("quiet", "left out"), ...(scoring ? key("gold", scoring) : [])),
    ),
  ]);
}
