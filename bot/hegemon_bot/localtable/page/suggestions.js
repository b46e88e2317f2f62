// The list above the message box: commands, options and values to pick from.

import { byId, h } from "./dom.js";

const panel = byId("suggestions");
const list = byId("suggestion-list");
let items = [];
let current = -1;
let owner;

// Tapping the list must not take the keyboard away from the box being typed in.
panel.addEventListener("mousedown", (event) => event.preventDefault());

/** Offers `{ label, detail, pick }` items for an input. Enter picks the first only if it is `preselected`. */
export function suggest(input, title, offered, preselected = true) {
  hideSuggestions();
  [owner, items] = [input, offered];
  panel.hidden = false;
  owner.setAttribute("aria-expanded", "true");
  byId("suggestions-title").textContent = title;
  const row = ({ label, detail, pick }, index) =>
    h("div", { id: `suggestion-${index}`, role: "option", onclick: pick }, h("span", {}, label), h("small", {}, detail));
  list.replaceChildren(...items.map(row));
  highlight(preselected && items.length > 0 ? 0 : -1);
}

export function hideSuggestions() {
  panel.hidden = true;
  items = [];
  current = -1;
  owner?.setAttribute("aria-expanded", "false");
  owner?.removeAttribute("aria-activedescendant");
}

/** Moves through the list or picks from it, and tells whether the key was used up. */
export function steer({ key, shiftKey }) {
  if (key === "Escape" && !panel.hidden) hideSuggestions();
  else if (items.length === 0) return false;
  else if (key === "ArrowDown") highlight((current + 1) % items.length);
  else if (key === "ArrowUp") highlight((current < 1 ? items.length : current) - 1);
  else if (current >= 0 && (key === "Enter" || (key === "Tab" && !shiftKey))) items[current].pick();
  else return false;
  return true;
}

function highlight(index) {
  current = index;
  [...list.children].forEach((row, at) => row.setAttribute("aria-selected", at === index));
  if (index < 0) return;
  owner.setAttribute("aria-activedescendant", `suggestion-${index}`);
  list.children[index].scrollIntoView({ block: "nearest" });
}
