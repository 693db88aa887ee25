// This member's upload to a match: a frame of it while it runs, and the ways on when it has stopped.
import { button, el, mount } from "./dom.js";
import { APPLE_ADVICE, onApple, pickFiles } from "./files.js";
import { cancel, follow, send, sender } from "./sender.js";

export default function uploading(part) {
  const { match, names, ids } = part.data;
  mount(part, part.data, (root) => {
    let different = null;
    const frame = el("video", { muted: true, playsInline: true, preload: "metadata" });
    const hero = el("div.hero", {}, frame);
    const state = el("p.note", { role: "status" });
    const problem = el("p.note.problem", { role: "alert" });
    const pick = button("Pick the video again", () => pickFiles(resume), "button.button.primary");
    const restart = button("Start again with this one", startAgain);

    async function resume(files) {
      different = (await send(files, match, true)) ? null : files;
      show();
    }

    // The old upload goes last, or its match and its reel would go with it.
    async function startAgain() {
      const files = different;
      different = null;
      if (!(await send(files, match, false))) return;
      const running = (id) => sender.queue.some(({ url }) => url.endsWith(id));
      for (const id of ids.filter((id) => !running(id))) await cancel(`/uploads/${id}`);
    }

    function show() {
      const entry = sender.queue.find((entry) => entry.match === String(match));
      const keepOpen = navigator.wakeLock ? "Keep this page open" : "Keep this page open and the screen on";
      if (entry && !frame.src) frame.src = `${URL.createObjectURL(entry.file)}#t=1`;
      hero.hidden = !entry;
      pick.hidden = Boolean(entry);
      restart.hidden = !different;
      state.textContent = !entry
        ? `The upload is paused. Pick ${names} again, and it goes on from where it stopped. ${onApple ? APPLE_ADVICE : ""}`
        : sender.offline
          ? "No connection. The upload goes on by itself once there is one."
          : `${keepOpen} until the upload is done.`;
      Object.assign(problem, { textContent: sender.problems[match] ?? "", hidden: !sender.problems[match] });
    }

    follow(root, show);
    return [hero, state, problem, restart, pick];
  });
}
