// What every screen shares: its scroll position, toasts, the connection's state, and one tap at a time.
import { el } from "./dom.js";
import { toast } from "./toast.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;
const places = new Map();
let here = null;
let lastToast = null;

export default function shell({ data: { place, toast: latest } }) {
  if (latest && latest.id !== lastToast) {
    lastToast = latest.id;
    toast(latest.text, latest.problem);
  }
  arrive(place);
}

// A new screen starts at its top. Coming back to the editor from one of its plays, the place is kept.
function arrive(place) {
  const page = document.querySelector('[data-testid="stMain"]');
  const next = JSON.stringify(place);
  if (next === here) return;
  const within = here && JSON.parse(here).reel === place.reel && "edit" in place;
  const top = within ? (places.get(next) ?? 0) : 0;
  here = next;
  page.onpointerdown = () => places.set(here, page.scrollTop);
  page.scrollTo(0, top);
  if (top) setTimeout(() => page.scrollTo(0, top), 200);
}

// The second half of a double tap would land on whatever has come up under the thumb.
let lastTap = { timeStamp: -Infinity };
let swallowing = false;

function guard(event) {
  if (event.type === "pointerdown") {
    const near = Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP_PIXELS;
    const button = event.target.closest("button, summary, a") && !event.target.closest(".mr-repeats");
    swallowing = button && near && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  } else if (event.type === "click" && event.isTrusted && !swallowing) {
    lastTap = event;
  }
  if (!swallowing || !event.isTrusted) return;
  event.stopPropagation();
  if (event.type !== "click") return;
  event.preventDefault();
  swallowing = false;
}

for (const type of ["pointerdown", "pointerup", "click"]) addEventListener(type, guard, true);

// Streamlit's own dialog about the connection is hidden, and it reconnects by itself.
const app = document.querySelector(".stApp");
const banner = el("p.offline", { role: "alert" }, "No connection to the club. Trying again\u2026");

async function followConnection() {
  const connected = app.dataset.testConnectionState === "CONNECTED";
  connected ? banner.remove() : document.body.append(banner);
  // When the gate turns this browser away, Streamlit would go on showing the last screen.
  const response = await fetch("/", { method: "HEAD" }).catch(() => null);
  if (response?.status === 401) location.reload();
}

new MutationObserver(followConnection).observe(app, { attributeFilter: ["data-test-connection-state"] });

document.head.append(
  el("link", { rel: "manifest", href: "/app.webmanifest", crossOrigin: "use-credentials" }),
  el("link", { rel: "apple-touch-icon", href: "/assets/icon.png" }),
);
