// Sends videos with tus, one after another. It outlives the screens, so a parent can move on.
import "./vendor/tus-js-client-4.3.1.min.js";

// Tunnels refuse large requests and slow ones: this takes about a minute at 1 Mb/s.
const CHUNK_BYTES = 8 * 2 ** 20;
const TUS = { "Tus-Resumable": "1.0.0" };
const SAMPLE_BYTES = 64 * 1024;
const RETRY_MS = 2000;
const STALL_MS = 30000;

export const sender = Object.assign(new EventTarget(), { queue: [], offline: false, problems: {} });
const tell = (changes) => Object.assign(sender, changes).dispatchEvent(new Event("change"));
// A problem is kept under its match, so that it shows nowhere else.
const report = (match, problem) => tell({ problems: { ...sender.problems, [match]: problem } });

// Calls `show` now and at every change, for as long as the element is on the page.
export function follow(element, show) {
  sender.addEventListener("change", function changed() {
    element.isConnected ? show() : sender.removeEventListener("change", changed);
  });
  show();
}

export const cancel = (url) => fetch(url, { method: "DELETE", headers: TUS }).catch(() => {});

// Every file is announced before any is sent, so that a reel waits for all of them. If one is
// refused, none is sent: a match must not lose a half unnoticed. Gives the match, or null.
export async function send(files, match, resuming) {
  const entries = [];
  report(match, "");
  try {
    for (const file of files) {
      const { headers } = await announce(file, entries[0]?.match ?? match, resuming);
      const url = new URL(headers.get("Location"), location).href;
      const known = headers.get("Matchreel-Known");
      entries.push({ file, url, known, match: headers.get("Matchreel-Match") });
      if (!match && entries[0].known === "whole" && !known) {
        throw { refusal: `${entries[0].file.name} is in a match already. To add to that match, open it.` };
      }
    }
  } catch (error) {
    await Promise.all(entries.filter(({ known }) => !known).map(({ url }) => cancel(url)));
    const why = error.refusal ?? "The club's computer did not answer, so pick the video again.";
    report(match, files.length > 1 ? `${why} None of the ${files.length} was added.` : why);
    return null;
  }
  for (const entry of entries) {
    if (!sender.queue.some(({ url }) => url === entry.url) && sender.queue.push(entry) === 1) drain();
  }
  return entries[0]?.match;
}

async function announce(file, match, resuming) {
  // An edited copy may have the same samples, so the key also holds the file's name and date.
  const sample = await samplesOf(file);
  const key = sample + fnv(new TextEncoder().encode(file.name)) + file.lastModified;
  const about = { filename: file.name, key, sample, match: match ?? "", resume: resuming ? "1" : "" };
  const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
  const metadata = Object.entries(about).map(([name, value]) => `${name} ${base64(value)}`);
  const response = await fetch("/uploads", {
    method: "POST",
    headers: { ...TUS, "Upload-Length": file.size, "Upload-Metadata": metadata.join() },
  });
  if (!response.ok) throw { refusal: refusal(response.status, await response.text()) };
  return response;
}

const fnv = (bytes) =>
  (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(16);

// A phone gives a video a new name and date each time that it is picked, so an unfinished upload is
// known by its content.
async function samplesOf(file) {
  let key = "";
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const start = Math.floor(share * Math.max(0, file.size - SAMPLE_BYTES));
    const bytes = new Uint8Array(await file.slice(start, start + SAMPLE_BYTES).arrayBuffer());
    key += fnv(bytes);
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

// A phone's video has its index at the end. With that, the club's computer can watch what has come.
async function sendTail(entry, start) {
  if (!start || entry.sendingTail) return;
  entry.sendingTail = true;
  const body = entry.file.slice(Number(start));
  const response = await fetch(`${entry.url}/tail`, { method: "PUT", headers: TUS, body }).catch(() => {});
  entry.sendingTail = Boolean(response);
}

// Goes on from wherever the server has got to. True once there is nothing more to try.
function attempt(entry) {
  return new Promise((resolve) => {
    let watchdog;
    const end = (finished) => {
      clearTimeout(watchdog);
      upload.abort();
      tell({ offline: !finished });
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
      onProgress() {
        watch();
        tell({ offline: false });
      },
      onAfterResponse: (_, response) => void sendTail(entry, response.getHeader("Matchreel-Tail")),
      onSuccess: () => end(true),
      async onError({ originalResponse: response }) {
        const gone = await entry.file.slice(0, 1).arrayBuffer().then(() => false, () => true);
        const problem = gone
          ? "The phone has let go of the video, so pick it again to go on."
          : response && refusal(response.getStatus(), response.getBody() ?? "");
        // A cancelled upload needs no explaining.
        if (problem && response?.getStatus() !== 404) report(entry.match, problem);
        end(Boolean(problem));
      },
    });
    watch();
    upload.start();
  });
}
