// The message box: chat, or a slash command with a field for each option.

import { byId, h } from "./dom.js";
import { openForm } from "./form.js";
import { expectAnswer } from "./log.js";
import { ATTACHMENT, COMBOBOX, OptionField } from "./option.js";
import { hideSuggestions, steer, suggest } from "./suggestions.js";
import { ask, channel, state } from "./table.js";

const composer = byId("composer");
const complaint = byId("complaint");
const box = h("input", { ...COMBOBOX, id: "box", "aria-label": "Message", enterkeyhint: "send", onfocus: offer });
let command = null;
let fields = [];

const unused = () => command.options.filter((option) => !fields.some((field) => field.option === option));
const typedCommand = () => box.value.slice(1).toLowerCase().replace(/\s+/g, " ").trimStart();
const isGroup = () =>
  !command && box.value.startsWith("/") && channel().commands.some(({ name }) => name.startsWith(`${typedCommand().trim()} `));
const values = () => Object.fromEntries(fields.map((field) => [field.option.name, field.value]));

export function clearComposer() {
  enter(null, []);
  box.value = "";
  complaint.textContent = "";
  hideSuggestions();
}

/** Begins a command. One that needs no option is sent at once. */
export function startCommand(name) {
  const found = channel().commands.find((each) => each.name === name);
  if (!found) complaint.textContent = `There is no command /${name} here.`;
  else choose(found, { atOnce: true });
}

export function refreshComposer() {
  if (document.activeElement === box && !command) offer();
}

function enter(newCommand, newFields) {
  [command, fields] = [newCommand, newFields];
  // The box itself stays in the page throughout, so that it keeps the keyboard.
  for (const element of [...byId("fields").children]) if (element !== box) element.remove();
  if (command) box.before(h("b.command", {}, `/${command.name}`), ...fields.map((field) => field.element));
  const more = command && unused().length;
  box.placeholder = command ? (more ? `+${more} optional` : "") : "Message, or / for commands";
}

function newField(option) {
  const complete = (text) => {
    const entered = Object.entries(values()).filter(([, value]) => !(value instanceof File));
    const soFar = { ...Object.fromEntries(entered), [option.name]: text };
    return ask("complete", { channel: state.channelId, command: command.name, values: soFar, focus: option.name });
  };
  return new OptionField(option, complete, advance);
}

function choose(chosen, { atOnce = false } = {}) {
  clearComposer();
  enter(chosen, chosen.options.filter((option) => option.required).map(newField));
  if (atOnce && fields.length === 0) return send();
  advance();
}

function add(option) {
  const field = newField(option);
  box.value = "";
  enter(command, [...fields, field]);
  field.input.focus();
}

/** Moves on to the first option still empty, or else to the end of the line. */
function advance() {
  const empty = fields.find((field) => field.value === undefined);
  (empty?.input ?? box).focus();
  if (!empty) offer();
}

function offer() {
  if (command) {
    const typed = box.value.trim().toLowerCase();
    const fitting = unused().filter(({ name }) => name.startsWith(typed));
    const items = fitting.map((option) => ({ label: option.name, detail: option.description, pick: () => add(option) }));
    suggest(box, `${command.description} · Enter sends`, items, typed !== "");
  } else if (box.value.startsWith("/")) {
    const typed = typedCommand().trim();
    const rank = ({ name }) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2);
    const fitting = channel().commands.filter(({ name }) => name.includes(typed)).sort((a, b) => rank(a) - rank(b));
    const item = (each) => ({ label: `/${each.name}`, detail: each.description, pick: () => choose(each) });
    suggest(box, fitting.length > 0 ? "Commands" : "No command matches", fitting.map(item));
  } else {
    hideSuggestions();
  }
}

/** A command's name and a space, or an option's name and a colon, move on without a visit to the list. */
function onTyping({ target }) {
  complaint.textContent = "";
  if (target.type === "file") return;
  if (command && beginsAnotherCommand(target)) {
    const text = target.value;
    type("");
    return write(box, text);
  }
  const named = !command && box.value.startsWith("/") && channel().commands.find(({ name }) => typedCommand().startsWith(`${name} `));
  if (named) {
    const rest = box.value.slice(1).trimStart().split(/\s+/).slice(named.name.split(" ").length).join(" ");
    choose(named);
    if (rest) write(document.activeElement, rest);
  } else if (!(command && splitAtOptionName(target)) && target === box && !(command && spill())) {
    offer();
  }
}

/** A slash at the end of the line, or the whole name of a command in a field, abandons the command being entered. */
function beginsAnotherCommand(input) {
  const text = input.value.toLowerCase();
  if (input === box) return text.startsWith("/");
  return channel().commands.some(({ name }) => text.trimEnd() === `/${name}` || text.startsWith(`/${name} `));
}

/** Moves free text into the first unused option, once it cannot be the start of an option's name or `now` is set. */
function spill({ now = false } = {}) {
  const text = box.value.trimStart();
  const [option] = unused();
  const naming = !now && command.options.some(({ name }) => name.startsWith(text.toLowerCase()));
  if (!text || !option || option.type === ATTACHMENT || naming || /^[^\s:]+:/.test(text)) return false;
  add(option);
  write(document.activeElement, text);
  return true;
}

/** Moves what follows `name:` into the field of that option, and tells whether there was such a name. */
function splitAtOptionName(input) {
  for (const { 0: written, 1: name, index } of input.value.matchAll(/(?:^|\s)([^\s:]+):\s*/g)) {
    const option = command.options.find((each) => each.name === name.toLowerCase());
    const field = fields.find((each) => each.option === option);
    if (!option || (field?.value !== undefined && (field.input !== input || index > 0))) continue;
    const rest = input.value.slice(index + written.length);
    write(input, input.value.slice(0, index));
    if (field) field.input.focus();
    else add(option);
    if (rest) write(document.activeElement, rest);
    return true;
  }
  return false;
}

function write(input, text) {
  if (input.type === "file") return;
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function onKey(event) {
  if (event.isComposing) return;
  const field = fields.find(({ input }) => input === event.target);
  const whole = !command && box.value.startsWith("/") && channel().commands.find(({ name }) => name === typedCommand());
  if (event.key === "Enter" && whole && event.target === box) choose(whole, { atOnce: true });
  else if (event.key === "Enter" && isGroup() && event.target === box && !box.value.endsWith(" ")) send();
  else if (event.key === "Backspace" && command && event.target.value === "") stepBack(field);
  else if (!steer(event)) {
    if (event.key === "Escape") clearComposer();
    return;
  }
  event.preventDefault();
}

function stepBack(field) {
  const earlier = field ? fields[fields.indexOf(field) - 1] : fields.at(-1);
  if (field && !field.option.required) {
    enter(command, fields.filter((each) => each !== field));
    box.focus();
  } else if (earlier) {
    earlier.input.focus();
  } else {
    type(`/${command.name}`);
  }
}

function type(text) {
  clearComposer();
  box.value = text;
  box.focus();
  offer();
}

async function send() {
  if (isGroup()) return type(`/${typedCommand().trim()} `);
  if (command) spill({ now: true });
  const text = box.value.trim();
  const missing = fields.find((field) => field.option.required && field.value === undefined);
  if (missing) {
    complaint.textContent = `/${command.name} needs its ${missing.option.name}. Fill that in, or type another command.`;
    return missing.input.focus();
  }
  if (command ? text : text.startsWith("/")) {
    const names = command?.options.map(({ name }) => name).join(", ");
    complaint.textContent = command
      ? `/${command.name} has no place for “${text}”. ${names ? `Its options are: ${names}.` : "It takes no options."}`
      : `There is no command ${text} here. Type / to see them all.`;
    return;
  }
  if (!command && !text) return;
  const [sentCommand, sentFields] = [command, fields];
  const request = command
    ? ask("run", { channel: state.channelId, command: command.name, values: values() })
    : ask("say", { channel: state.channelId, text });
  if (composer.contains(document.activeElement)) box.focus();
  clearComposer();
  expectAnswer();
  const { error, form } = await request;
  if (form) openForm(form);
  if (!error) return;
  complaint.textContent = error;
  if (!command && !box.value) {
    enter(sentCommand, sentFields);
    box.value = text;
  }
}

byId("fields").append(box);
composer.addEventListener("input", onTyping);
byId("slash").addEventListener("click", () => type("/"));
composer.addEventListener("keydown", onKey);
composer.addEventListener("focusout", hideSuggestions);
composer.addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
clearComposer();
