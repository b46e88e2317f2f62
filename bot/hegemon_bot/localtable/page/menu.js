// A select menu, for messages and forms alike.

import { h } from "./dom.js";
import { entities } from "./table.js";

const ENTITY_KINDS = { 5: ["players"], 6: ["roles"], 7: ["players", "roles"], 8: ["channels"] };

/** The element's `values` are what is chosen. `onChoose` is called on a choice, or on Done if several are allowed. */
export function menu(component, onChoose = () => {}) {
  const options = component.options ?? entities(ENTITY_KINDS[component.type]);
  const presets = (component.default_values ?? []).map(({ id }) => String(id));
  const chosen = new Set(options.filter((option) => option.default || presets.includes(option.value)));
  const most = component.max_values ?? 1;
  const least = component.min_values ?? 1;
  const placeholder = component.placeholder ?? "Make a selection";

  const attributes = { type: "button", "aria-haspopup": "listbox", "aria-expanded": "false" };
  const face = h("button.face", { ...attributes, disabled: component.disabled, "data-key": component.custom_id });
  const rows = options.map((option) =>
    h(
      "button",
      { type: "button", role: "option", onclick: () => toggle(option) },
      h("span", {}, option.emoji?.name && `${option.emoji.name} `, option.label),
      option.description && h("small", {}, option.description),
    ),
  );
  const done = most > 1 && h("button.done", { type: "button", onclick: finish }, "Done");
  const listAttributes = { popover: "auto", role: "listbox", "aria-multiselectable": String(most > 1) };
  const list = h("div.options", { ...listAttributes, "aria-label": placeholder, onkeydown: step }, rows, done);
  const element = h("div.menu", {}, face, list);

  function toggle(option) {
    if (chosen.has(option) && (most > 1 || least === 0)) chosen.delete(option);
    else {
      if (most === 1) chosen.clear();
      if (chosen.size < most) chosen.add(option);
    }
    show();
    if (most === 1) finish();
  }

  function finish() {
    list.hidePopover();
    face.focus({ preventScroll: true });
    onChoose(element.values);
  }

  function show() {
    element.values = [...chosen].map(({ value }) => value);
    face.textContent = [...chosen].map(({ label }) => label).join(", ") || placeholder;
    face.classList.toggle("empty", chosen.size === 0);
    rows.forEach((row, index) => row.setAttribute("aria-selected", chosen.has(options[index])));
    if (done) done.disabled = chosen.size < least;
  }

  function step(event) {
    const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling };
    if (!(event.key in next)) return;
    event.preventDefault();
    next[event.key]?.focus();
  }

  face.popoverTargetElement = list;
  list.addEventListener("beforetoggle", () => place(list, face.getBoundingClientRect()));
  list.addEventListener("toggle", ({ newState }) => {
    face.setAttribute("aria-expanded", newState === "open");
    if (newState === "open") (list.querySelector("[aria-selected=true]") ?? rows[0])?.focus();
  });
  show();
  return element;
}

/** Puts the list on the side of its button that has more room. */
function place(list, box) {
  const below = innerHeight - box.bottom;
  const upwards = box.top > below;
  Object.assign(list.style, {
    left: `${box.left}px`,
    width: `${box.width}px`,
    top: upwards ? "auto" : `${box.bottom + 4}px`,
    bottom: upwards ? `${innerHeight - box.top + 4}px` : "auto",
    maxHeight: `${Math.min(440, Math.max(box.top, below) - 16)}px`,
  });
}
