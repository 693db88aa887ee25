// Plays any stretch of a match. The server makes it into short files that every phone can play,
// and each is fetched while the one before it runs.
import { el } from "./dom.js";

export class Viewer {
  #stretch = null;
  #fetched = new Map();
  #turn = 0;
  time = 0;
  end = Infinity;
  playing = false;

  // `parts` lie on one timeline, as {video, start, seconds}.
  constructor({ parts, stretchSeconds }, onchange) {
    Object.assign(this, { parts, stretchSeconds, onchange });
    // One element plays them all, since a phone only lets the one that was tapped make a sound.
    this.video = el("video", { playsInline: true, onclick: () => this.toggle() });
    this.lastFrame = el("canvas");
    this.message = el("p");
    this.element = el("div.screen", {}, this.lastFrame, this.video, this.message);
    this.video.onended = () => this.seek(this.#stretch.next);
    this.video.ontimeupdate = () => {
      if (!this.#stretch || this.message.textContent) return;
      this.time = this.#stretch.start + this.video.currentTime;
      if (this.playing && this.time >= this.end) this.pause();
      onchange();
    };
  }

  toggle() {
    this.playing ? this.pause() : this.play();
  }

  play(from = this.time >= this.end - 0.3 ? (this.start ?? 0) : this.time) {
    this.playing = true;
    return this.seek(from);
  }

  pause() {
    this.playing = false;
    this.video.pause();
    this.onchange();
  }

  async seek(time) {
    const turn = ++this.#turn;
    const stretch = this.#stretchAt(time);
    this.time = time;
    if (!stretch) return this.pause();
    this.onchange();
    if (stretch.url !== this.#stretch?.url) {
      this.message.textContent = this.#fetched.get(stretch.url)?.arrived ? "\u200b" : "Loading\u2026";
      this.video.pause();
      const address = await this.#fetch(stretch.url);
      if (turn !== this.#turn) return;
      if (!address) {
        this.message.textContent = "This part could not be loaded.";
        return this.pause();
      }
      this.#holdFrame();
      this.#stretch = stretch;
      this.video.src = address;
      await new Promise((loaded) => (this.video.onloadedmetadata = loaded));
      if (turn !== this.#turn) return;
    }
    this.video.currentTime = Math.max(0, time - stretch.start);
    this.message.textContent = "";
    const following = stretch.next < this.end && this.#stretchAt(stretch.next);
    if (following) this.#fetch(following.url);
    if (this.playing) this.video.play().catch(({ name }) => name === "AbortError" || this.pause());
  }

  #stretchAt(time) {
    const part = this.parts.find((part) => time < part.start + part.seconds - 0.2);
    if (!part) return null;
    const number = Math.floor(Math.max(0, time - part.start) / this.stretchSeconds);
    const start = part.start + number * this.stretchSeconds;
    const next = Math.min(start + this.stretchSeconds, part.start + Math.ceil(part.seconds));
    return { url: `/videos/${part.video}/${number}.mp4`, start, next };
  }

  #fetch(url) {
    if (!this.#fetched.has(url)) {
      const address = fetch(url)
        .then((response) => (response.ok ? response.blob() : Promise.reject()))
        .then((blob) => (address.arrived = URL.createObjectURL(blob)))
        .catch(() => void this.#fetched.delete(url));
      this.#fetched.set(url, address);
    }
    for (const [old, address] of [...this.#fetched].slice(0, -6)) {
      if (old === url || old === this.#stretch?.url) continue;
      this.#fetched.delete(old);
      address.then(URL.revokeObjectURL);
    }
    return this.#fetched.get(url);
  }

  // Without this the picture would go black between two files.
  #holdFrame() {
    const { videoWidth: width, videoHeight: height } = this.video;
    if (!width) return;
    Object.assign(this.lastFrame, { width, height }).getContext("2d").drawImage(this.video, 0, 0);
  }
}
