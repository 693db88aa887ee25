// The match's plays from left to right. A tap opens the one that the thumb most likely meant.
import { clock, el, mount } from "./dom.js";

const THUMB_PIXELS = 14;

export default function timeline(part) {
  const { plays, seconds, scoring } = part.data;
  const percent = (time) => `${(100 * time) / seconds}%`;

  function bar(play) {
    const classes = ["notable", "taken", "scores"].filter((name) => play[name]);
    const element = el(["i", ...classes].join("."));
    Object.assign(element.style, { left: percent(play.start), width: percent(play.end - play.start) });
    return element;
  }

  function open(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const pixel = seconds / box.width;
    const time = (event.clientX - box.left) * pixel;
    const distance = (play) =>
      Math.max(play.start - time, time - play.end, 0) / pixel -
      (THUMB_PIXELS * (play.taken + play.notable)) / 2;
    const nearest = plays.reduce((best, play) => (distance(play) < distance(best) ? play : best));
    part.setTriggerValue("tap", { action: "open", id: nearest.id });
  }

  const key = (colour, name) => [el("i", { style: `background: var(--mr-${colour})` }), name];
  mount(part, part.data, () => [
    el("button.timeline", { type: "button", ariaLabel: "Timeline", onclick: open }, ...plays.map(bar)),
    el(
      "div.legend.faint",
      {},
      el("span", {}, "0:00"),
      el("span", {}, ...key("green", "in the reel"), ...key("quiet", "left out"), ...(scoring ? key("gold", scoring) : [])),
      el("span", {}, clock(seconds)),
    ),
  ]);
}
