// Builds elements. Text only ever enters the page as text nodes, never as HTML.

export const byId = (id) => document.getElementById(id);

/** `h("p.note", { title: "Tip" }, "text", child)`. Absent attributes and children are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  for (const name of classes) element.classList.add(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function avatar(user) {
  if (user.bot) return h("img.avatar", { src: "icon.svg", alt: "" });
  const background = `hsl(${BigInt(user.id) % 360n} 45% 38%)`;
  return h("span.avatar", { style: { background }, "aria-hidden": "true" }, [...user.name][0].toUpperCase());
}

/** Replaces an element's children, keeping the keyboard on the control with the same `data-key`. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function showDialog(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
