// Builds elements. Strings only ever become text nodes, so nothing a user typed can be markup.

export function el(description, properties = {}, ...children) {
  const [tag, ...classes] = description.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.map((name) => `mr-${name}`));
  element.append(...children.filter(Boolean));
  return element;
}

export function button(label, onclick, description = "button.button") {
  return el(description, { type: "button", onclick }, label);
}

// Streamlit calls a part again at every change. It is built anew only when its `identity` is new,
// so a video goes on playing and a list keeps its place.
export function mount({ parentElement }, identity, build) {
  const key = JSON.stringify(identity);
  let root = parentElement.querySelector(".mr-part");
  if (root?.identity !== key) {
    root?.remove();
    root = el("div.part", { identity: key });
    root.append(...build(root).filter(Boolean));
    parentElement.append(root);
  }
  return root;
}

export function clock(seconds) {
  const time = new Date(1000 * Math.max(0, seconds)).toISOString().slice(11, 19);
  return time.replace(/^00:0?|^0/, "");
}

export function thumb(src, badge) {
  const picture = src && el("img", { alt: "", loading: "lazy", src, onerror: () => picture.remove() });
  return el("span.thumb", {}, picture, badge && el("span.badge", {}, badge));
}
