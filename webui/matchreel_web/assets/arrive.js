// A new screen starts at its top. Coming back to a reel from one of its plays, the place is kept.

const places = new Map();
let here = null;

export default function arrive({ data: { place } }) {
  const page = document.querySelector('[data-testid="stMain"]');
  const next = JSON.stringify(place);
  if (next === here) return;
  const within = here && JSON.parse(here).reel === place.reel && place.reel;
  const top = within ? (places.get(next) ?? 0) : 0;
  here = next;
  page.onpointerdown = () => places.set(here, page.scrollTop);
  page.scrollTo(0, top);
  if (top) setTimeout(() => page.scrollTo(0, top), 200);
}

// When the gate turns this browser away, Streamlit would go on showing the last screen.
async function leaveIfSignedOut() {
  const response = await fetch("/", { method: "HEAD" }).catch(() => null);
  if (response?.status === 401) location.reload();
}

const app = document.querySelector(".stApp");
new MutationObserver(leaveIfSignedOut).observe(app, { attributeFilter: ["data-test-connection-state"] });
