// The line to the table: what the player can see, and asking for things to be done.

const MAX_FILE_BYTES = 20 * 2 ** 20;
const MAX_TOTAL_BYTES = 25 * 2 ** 20;
const OFFLINE = { error: "The table is not running. Start it again, then retry." };

export const state = { connected: false, room: null, channelId: null, messages: new Map() };
export const channel = () => state.room.channels.find(({ id }) => id === state.channelId);

const waiting = new Map();
let socket;
let lastRef = 0;

/** Keeps `state` current, reconnecting for as long as the page is open, and calls back after each change. */
export function connect(onChange) {
  socket = new WebSocket(`ws://${location.host}/chat?player=${sessionStorage.player ?? ""}`);
  socket.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    if ("ref" in update) return waiting.get(update.ref)(update);
    if (!state.connected) state.messages.clear();
    state.connected = true;
    state.room = update.room ?? state.room;
    sessionStorage.player = state.room.me.id;
    for (const id of update.gone) state.messages.delete(id);
    for (const message of update.changed) state.messages.set(message.id, message);
    onChange(update);
  };
  socket.onclose = () => {
    state.connected = false;
    for (const resolve of waiting.values()) resolve(OFFLINE);
    onChange({ changed: [] });
    setTimeout(() => connect(onChange), 1000);
  };
}

/** Resolves to the table's answer, which has an `error` if the action failed. Values may hold files. */
export async function ask(action, details) {
  const files = Object.values(details.values ?? {}).flat().filter((value) => value instanceof File);
  if (files.some(({ size }) => size > MAX_FILE_BYTES)) return { error: "That is too large: a file may hold 20 MiB." };
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_TOTAL_BYTES) {
    return { error: "That is too large: the files may hold 25 MiB together." };
  }
  let encoded;
  try {
    encoded = new Map(await Promise.all(files.map(async (file) => [file, await encode(file)])));
  } catch {
    return { error: "That file could not be read. Choose it again." };
  }
  if (!state.connected) return OFFLINE;
  const ref = ++lastRef;
  socket.send(JSON.stringify({ do: action, ref, ...details }, (_, value) => encoded.get(value) ?? value));
  return new Promise((resolve) => waiting.set(ref, resolve)).finally(() => waiting.delete(ref));
}

function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ filename: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** Everything of these kinds ("players", "roles", "channels") as the options of a menu. */
export function entities(kinds) {
  const all = kinds.flatMap((kind) => state.room[kind]).filter(({ direct }) => !direct);
  return all.map(({ id, name }) => ({ label: name, value: id }));
}
