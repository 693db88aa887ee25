// Sends videos with tus, one after another. It outlives the screens, so a parent can move on.
import "./vendor/tus-js-client-4.3.1.min.js";

// Tunnels refuse large requests and slow ones: this takes about a minute at 1 Mb/s.
const CHUNK_BYTES = 8 * 2 ** 20;
const SAMPLE_BYTES = 64 * 1024;
const RETRY_MS = 2000;
const STALL_MS = 30000;

export const sender = Object.assign(new EventTarget(), { queue: [], offline: false, problem: "" });
const tell = (changes) => Object.assign(sender, changes).dispatchEvent(new Event("change"));

// Every file is announced before any is sent, so that a reel waits for all of them.
export async function send(files, match) {
  tell({ problem: "" });
  let announced = null;
  try {
    for (const file of files) {
      const response = await announce(file, announced ?? match);
      const url = new URL(response.headers.get("Location"), location).href;
      announced = response.headers.get("Matchreel-Match");
      if (!sender.queue.some((entry) => entry.url === url)) {
        if (sender.queue.push({ file, url, match: announced, sent: 0 }) === 1) drain();
      }
    }
  } catch (error) {
    tell({ problem: error.refusal ?? "The club's computer did not answer, so pick the video again." });
  }
  return announced;
}

async function announce(file, match) {
  const about = { filename: file.name, key: await sample(file), match: match ?? "" };
  const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
  const metadata = Object.entries(about).map(([name, value]) => `${name} ${base64(value)}`);
  const response = await fetch("/uploads", {
    method: "POST",
    headers: { "Tus-Resumable": "1.0.0", "Upload-Length": file.size, "Upload-Metadata": metadata.join() },
  });
  if (!response.ok) throw { refusal: refusal(response.status, await response.text()) };
  return response;
}

// A phone gives a video a new name and date each time that it is picked, so it is known by content.
async function sample(file) {
  let key = "";
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const start = Math.floor(share * Math.max(0, file.size - SAMPLE_BYTES));
    const bytes = new Uint8Array(await file.slice(start, start + SAMPLE_BYTES).arrayBuffer());
    const fnv = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
    key += (fnv >>> 0).toString(16);
  }
  return key;
}

// Undefined for an answer that trying again may change.
function refusal(status, text) {
  if (status === 401) return "You are signed out, so open a new sign-in link and pick the video again.";
  const ours = [400, 404, 413, 507].includes(status) && !text.startsWith("<");
  return ours ? text || "That upload was cancelled." : undefined;
}

async function drain() {
  let awake;
  const stayAwake = () => navigator.wakeLock?.request().then((lock) => (awake = lock), () => {});
  const warn = (event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  while (sender.queue.length) {
    if (!awake || awake.released) stayAwake();
    if (await attempt(sender.queue[0])) sender.queue.shift();
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    tell({});
  }
  removeEventListener("beforeunload", warn);
  awake?.release();
}

// Goes on from wherever the server has got to. True once there is nothing more to try.
function attempt(entry) {
  return new Promise((resolve) => {
    let watchdog;
    const end = (finished, changes) => {
      clearTimeout(watchdog);
      upload.abort();
      tell({ offline: !finished, ...changes });
      resolve(finished);
    };
    // After a locked screen a request may hang for minutes without failing.
    const watch = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, STALL_MS, false);
    };
    const upload = new tus.Upload(entry.file, {
      uploadUrl: entry.url,
      chunkSize: CHUNK_BYTES,
      retryDelays: null,
      storeFingerprintForResuming: false,
      onProgress(sent) {
        entry.sent = sent;
        watch();
        tell({ offline: false });
      },
      onSuccess: () => end(true),
      async onError({ originalResponse: response }) {
        const gone = await entry.file.slice(0, 1).arrayBuffer().then(() => false, () => true);
        const problem = gone
          ? "The phone has let go of the video, so pick it again to go on."
          : response && refusal(response.getStatus(), response.getBody() ?? "");
        // A cancelled upload needs no explaining.
        end(Boolean(problem), problem && response?.getStatus() !== 404 ? { problem } : {});
      },
    });
    watch();
    upload.start();
  });
}
