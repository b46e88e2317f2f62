// The page as a whole: channels, players, and keeping everything current.

import { clearComposer, refreshComposer, startCommand } from "./composer.js";
import { avatar, byId, h, refill } from "./dom.js";
import { showMessages } from "./log.js";
import { ask, channel, connect, state } from "./table.js";

const unread = new Set();
let seatedId;

const title = ({ direct, name }) => (direct ? "Direct messages" : `# ${name}`);

function onChange({ room, changed }) {
  byId("status").textContent = !state.connected
    ? "The table is not running. This page will reconnect when it is."
    : state.room.online ? "" : "Waiting for the bot to connect…";
  if (!state.room) return;
  if (seatedId === state.room.me.id) {
    for (const message of changed) if (!message.edited_timestamp) unread.add(message.channel_id);
  } else {
    seatedId = state.room.me.id;
    unread.clear();
    state.channelId ??= sessionStorage.channel;
    if (!channel()) state.channelId = state.room.channels[0].id;
  }
  show();
  if (room) refreshComposer();
}

function show() {
  const { me, name, channels, players, starters, online } = state.room;
  unread.delete(state.channelId);
  document.title = `${title(channel())} · Hegemon`;
  byId("table-name").textContent = name;
  byId("channel-name").textContent = title(channel());
  byId("open-sidebar").classList.toggle("unread", unread.size > 0);
  byId("hint").querySelector("h2").textContent = channel().direct ? "Just you and Hegemon" : `Welcome to #${channel().name}`;
  refill(byId("me"), avatar(me), h("span", {}, me.name));
  refill(byId("channels"), channels.map(channelButton));
  refill(byId("players"), players.map(playerButton));
  const offered = starters.map((starter) => channel().commands.find((command) => command.name === starter));
  refill(byId("starters"), online && offered.filter(Boolean).map(starterButton));
  showMessages();
}

function channelButton(each) {
  function onclick() {
    state.channelId = sessionStorage.channel = each.id;
    clearComposer();
    showSidebar(false);
    show();
  }
  const attributes = { "data-key": each.id, "aria-current": String(each.id === state.channelId), onclick };
  return h(unread.has(each.id) ? "button.entry.unread" : "button.entry", attributes, title(each));
}

function playerButton(player) {
  const attributes = { "data-key": player.id, "aria-current": String(player.id === state.room.me.id) };
  return h("button.entry", { ...attributes, onclick: () => sit(player.name) }, avatar(player), h("span", {}, player.name));
}

function starterButton({ name, description }) {
  return h("button", { "data-key": name, "data-command": name }, h("b", {}, `/${name}`), h("small", {}, description));
}

async function sit(name) {
  const { error } = await ask("sit", { name });
  clearComposer();
  showSidebar(false);
  byId("complaint").textContent = error ?? "";
  return !error;
}

function showSidebar(open) {
  document.body.classList.toggle("sidebar-open", open);
  byId("open-sidebar").setAttribute("aria-expanded", open);
}

function openSidebarAt(list) {
  showSidebar(true);
  byId(list).querySelector("[aria-current=true]")?.focus();
}

byId("open-sidebar").addEventListener("click", () => openSidebarAt("channels"));
byId("me").addEventListener("click", () => openSidebarAt("players"));
byId("shade").addEventListener("click", () => showSidebar(false));
byId("add-player").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await sit(event.target.querySelector("input").value)) event.target.reset();
});
document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-command]")?.dataset.command;
  if (name) startCommand(name);
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") showSidebar(false);
  if (key === "/" && !target.closest("input, textarea, dialog")) byId("box").focus();
});
connect(onChange);
