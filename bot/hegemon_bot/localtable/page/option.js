// One option of the command being entered.

import { h } from "./dom.js";
import { suggest } from "./suggestions.js";
import { entities } from "./table.js";

const [INTEGER, BOOLEAN, NUMBER] = [4, 5, 10];
export const ATTACHMENT = 11;
const ENTITY_KINDS = { 6: ["players"], 7: ["channels"], 8: ["roles"], 9: ["players", "roles"] };

export const COMBOBOX = { role: "combobox", "aria-controls": "suggestion-list", autocomplete: "off" };

export class OptionField {
  /** `complete(text)` asks the bot for suggestions, and `onDone` is called once a value has been picked. */
  constructor(option, complete, onDone) {
    Object.assign(this, { option, complete, onDone, picked: null, choices: fixedChoices(option) });
    const kind = option.type === ATTACHMENT ? { type: "file", onchange: onDone } : { ...COMBOBOX, size: 4 };
    const offer = () => this.offer();
    this.input = h("input", { ...kind, "aria-label": option.name, autocapitalize: "off", onfocus: offer });
    if (option.type !== ATTACHMENT) this.input.addEventListener("input", offer);
    this.element = h("label.option", {}, h("span", {}, option.name), this.input);
  }

  /** Undefined while empty. Text that is no valid value goes as it is, for the table to explain. */
  get value() {
    if (this.option.type === ATTACHMENT) return this.input.files[0];
    const text = this.input.value.trim();
    if (!text) return undefined;
    const named = [this.picked, ...this.choices].find((choice) => choice?.label.trim().toLowerCase() === text.toLowerCase());
    if (named) return named.value;
    const numeric = [INTEGER, NUMBER].includes(this.option.type) && Math.abs(text) <= Number.MAX_SAFE_INTEGER;
    return numeric ? Number(text) : text;
  }

  async offer() {
    const { input, option } = this;
    const text = input.value;
    const title = `${option.name}: ${option.description}`;
    const show = (choices, preselected) =>
      suggest(input, title, choices.map((choice) => ({ ...choice, pick: () => this.pick(choice) })), preselected);
    this.fit();
    show(this.choices.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase())), true);
    if (!option.autocomplete) return;
    const { suggestions, error } = await this.complete(text);
    if (document.activeElement !== input || input.value !== text) return;
    if (error) suggest(input, "Loading the suggestions failed", []);
    else show(suggestions.map(({ name, value }) => ({ label: name, value })), true);
  }

  pick(choice) {
    this.picked = choice;
    this.input.value = choice.label;
    this.fit();
    this.onDone();
  }

  fit() {
    if (this.option.type !== ATTACHMENT) this.input.size = Math.max(4, this.input.value.length + 1);
  }
}

function fixedChoices(option) {
  if (option.type === BOOLEAN) return [true, false].map((value) => ({ label: value ? "True" : "False", value }));
  if (option.type in ENTITY_KINDS) return entities(ENTITY_KINDS[option.type]);
  return (option.choices ?? []).map(({ name, value }) => ({ label: name, value }));
}
