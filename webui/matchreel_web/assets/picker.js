// The button that picks videos, and what this phone is doing with them.
import { button, el, mount } from "./dom.js";
import { send, sender } from "./sender.js";

// While Android's picker is open the page may lose its connection and be drawn anew, so the input
// lives outside it. Some cameras' files have no type that a phone knows.
const input = el("input", { type: "file", multiple: true, hidden: true, accept: "video/*,.mts,.m2ts,.mkv" });
let latest = null;
document.body.append(input);

input.onchange = async () => {
  const files = [...input.files];
  input.value = "";
  const match = await send(files, latest.data.match, latest.data.resuming);
  if (match) latest.setTriggerValue("begun", Number(match));
};

export default function picker(part) {
  const { match, label, primary, resuming } = part.data;
  if (latest?.key === part.key) latest = part;
  const root = mount(part, part.data, (root) => {
    const open = () => {
      latest = root.latest;
      input.click();
    };
    const pick = button(label, open, primary ? "button.button.primary" : "button.button");
    const state = el("p.faint", { role: "status" });
    const problem = el("p.note.problem", { role: "alert" });

    function show() {
      const mine = sender.queue.some((entry) => entry.match === String(match));
      pick.hidden = resuming && mine;
      state.hidden = !resuming;
      state.textContent = !mine
        ? `The upload is paused. Pick ${resuming} again, and it goes on from where it stopped.`
        : sender.offline
          ? "No connection. The upload goes on by itself once there is one."
          : "Keep this page open until the upload is done.";
      Object.assign(problem, { textContent: sender.problem, hidden: !sender.problem });
    }

    sender.addEventListener("change", function changed() {
      root.isConnected ? show() : sender.removeEventListener("change", changed);
    });
    show();
    return [state, pick, problem];
  });
  root.latest = part;
}
