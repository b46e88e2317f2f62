// Discord's markdown, turned into elements.

import { h } from "./dom.js";
import { state } from "./table.js";

const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const SECONDS_IN = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

const wrap = (tag) => (text) => h(tag, {}, inline(text));
const mention = (text) => h("span.mention", {}, text);
const nameOf = (things, id) => things.find((thing) => thing.id === id)?.name ?? "unknown";
const link = (label, href) => h("a", { href, title: href, target: "_blank", rel: "noreferrer" }, label);

const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (sign) => sign],
  [/```(?:[\w+-]*\n)?([^]+?)\n?```\n?/y, (code) => h("pre", {}, code)],
  [/(``?)([^]*?[^`])\1(?!`)/y, (_, code) => h("code", {}, code)],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:__|\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (text) => h("span.spoiler", { tabindex: 0 }, inline(text))],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, timestamp],
  [/<@!?(\d+)>/y, (id) => mention(`@${nameOf([...state.room.players, state.room.bot], id)}`)],
  [/<@&(\d+)>/y, (id) => mention(`@${nameOf(state.room.roles, id)}`)],
  [/<#(\d+)>/y, (id) => mention(`#${nameOf(state.room.channels, id)}`)],
  [/<\/([^:<>\n]+):\d+>/y, (name) => h("button.mention", { type: "button", "data-command": name }, `/${name}`)],
  [/(@everyone|@here)/y, mention],
  [/\[([^[\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, link],
  [/<(https?:\/\/[^\s>]+)>/y, (url) => link(url, url)],
  [/(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y, (url) => link(url, url)],
];

const BLOCKS = [
  [/>>> ([^]*)/y, (text) => h("blockquote", {}, blocks(text))],
  [/((?:> .*\n?)+)/y, (text) => h("blockquote", {}, blocks(text.replace(/^> /gm, "")))],
  [/(#{1,3}) +(.+)\n*/y, (marks, text) => h(`h${marks.length + 2}`, {}, inline(text))],
  [/-# +(.+)\n?/y, wrap("small")],
  [/((?: *(?:[-*]|\d{1,9}\.) +.+\n?)+)/y, (text) => list(text.trimEnd().split("\n"))],
];

export const markdown = (text) => h("div.markdown", {}, blocks(text));

/** The block rules apply at the start of a line, and not inside an inline span such as a code block. */
function blocks(text) {
  return parse(text, (at) => (at === 0 || text[at - 1] === "\n" ? [...BLOCKS, ...INLINE] : INLINE));
}

function inline(text) {
  return parse(text, () => INLINE);
}

function parse(text, rulesAt) {
  const nodes = [];
  let plain = "";
  for (let at = 0; at < text.length; ) {
    const found = firstMatch(rulesAt(at), text, at);
    if (found) {
      nodes.push(plain, found.make(...found.match.slice(1)));
      plain = "";
      at += found.match[0].length;
    } else {
      plain += text[at++];
    }
  }
  return [...nodes, plain];
}

function firstMatch(rules, text, at) {
  for (const [pattern, make] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match?.index === at) return { match, make };
  }
  return null;
}

function list(lines) {
  const indent = (line) => line.search(/\S/);
  const items = [];
  for (const line of lines) {
    if (indent(line) > indent(lines[0])) items.at(-1).nested.push(line);
    else items.push({ text: line.replace(/^ *\S+ +/, ""), nested: [] });
  }
  const start = /^ *(\d+)\./.exec(lines[0])?.[1];
  const entries = items.map(({ text, nested }) => h("li", {}, inline(text), nested.length > 0 && list(nested)));
  return h(start ? "ol" : "ul", { start }, entries);
}

function timestamp(seconds, style = "f") {
  const date = new Date(seconds * 1000);
  const text = style === "R" ? fromNow(date) : date.toLocaleString([], TIME_STYLES[style]);
  const title = date.toLocaleString([], TIME_STYLES.F);
  return h(style === "R" ? "time.relative" : "time", { datetime: date.toISOString(), title }, text);
}

function fromNow(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, size] = Object.entries(SECONDS_IN).find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / size), unit);
}

setInterval(() => {
  for (const time of document.querySelectorAll("time.relative")) {
    const text = fromNow(new Date(time.dateTime));
    if (text !== time.textContent) time.textContent = text;
  }
}, 1000);
