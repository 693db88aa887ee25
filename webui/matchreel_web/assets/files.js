// Opens the phone's picker. While Android's is open the page may lose its connection and be drawn
// anew, so the input lives outside it. Some cameras' files have no type that a phone knows.
import { el } from "./dom.js";

const input = el("input", { type: "file", multiple: true, hidden: true, accept: "video/*,.mts,.m2ts,.mkv" });
document.body.append(input);

export const onApple = /iPhone|iPad/.test(navigator.userAgent);
export const APPLE_ADVICE =
  "An iPhone takes minutes to prepare a long video from Photos. Save it to Files first and pick Choose File to skip that.";

export function pickFiles(take) {
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    take(files);
  };
  input.click();
}
