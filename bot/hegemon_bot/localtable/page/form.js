// The forms that a bot opens.

import { h, showDialog } from "./dom.js";
import { markdown } from "./markdown.js";
import { menu } from "./menu.js";
import { ask } from "./table.js";

/** The form stays open, with all that was entered, until the bot has taken it. */
export function openForm({ title, components }) {
  const readers = {};
  const complaint = h("p.failure", { role: "alert" });
  const submit = h("button.button.primary", {}, "Submit");
  const cancel = h("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel");

  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    const values = Object.fromEntries(Object.entries(readers).map(([id, read]) => [id, read()]));
    const { error } = await ask("submit", { values });
    submit.disabled = false;
    if (error) complaint.textContent = error;
    else dialog.close();
  }

  function entry(top) {
    if (top.content) return markdown(top.content);
    const field = top.component ?? top.components[0];
    const label = top.label ?? field.label;
    const [control, read] = input(field, label);
    readers[field.custom_id] = read;
    const required = field.type !== 23 && field.required !== false;
    const heading = h(required ? "b.required" : "b", {}, label);
    const description = top.description && h("small", {}, top.description);
    return h("div.field", { role: "group", "aria-label": label }, heading, description, control);
  }

  const fields = h("div.fields", {}, components.map(entry));
  const form = h("form", { onsubmit }, h("h2", {}, title), fields, complaint, h("footer", {}, cancel, submit));
  const dialog = h("dialog.form", { "aria-label": title }, form);
  showDialog(dialog);
}

/** A field's control, and a function that reads its value. */
function input(field, label) {
  const named = { "aria-label": label };
  switch (field.type) {
    case 4: {
      const limits = { minlength: field.min_length, maxlength: field.max_length ?? 4000 };
      const attributes = { ...named, ...limits, placeholder: field.placeholder, required: field.required !== false };
      const box = field.style === 2 ? h("textarea", { ...attributes, rows: 7 }) : h("input", attributes);
      box.value = field.value ?? "";
      return [box, () => box.value];
    }
    case 19: {
      const chooser = h("input", { ...named, type: "file", multiple: field.max_values > 1 });
      return [chooser, () => [...chooser.files]];
    }
    case 21:
    case 22: {
      const type = field.type === 21 ? "radio" : "checkbox";
      const tick = ({ label, value, description, default: checked }) =>
        h("label.tick", {}, h("input", { type, name: field.custom_id, value, checked }), label, h("small", {}, description));
      const group = h("div", {}, field.options.map(tick));
      return [group, () => [...group.querySelectorAll(":checked")].map(({ value }) => value)];
    }
    case 23: {
      const box = h("input", { ...named, type: "checkbox", checked: field.default });
      return [box, () => box.checked];
    }
    default: {
      const select = menu(field.required === false ? { ...field, min_values: 0 } : field);
      return [select, () => select.values];
    }
  }
}
