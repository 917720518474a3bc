// The explorer of templates/drawing.html: what is drawn, the filter by type, and the panel beside it.
import { place, placeAlong } from "./graph_layout.js";
import { View } from "./graph_view.js";
import { partOf, request } from "./requests.js";

const MOST_DOTS = 400;
const explorer = document.querySelector(".explorer");
const panel = explorer.querySelector(".panel");
const introduction = panel.firstElementChild;
const dots = new Map();
const lines = new Map();
const hiddenTypes = new Set();
let chosen = null;

const view = new View(explorer.querySelector(".canvas > svg"), { chooseDot, chooseLine, expand, clear });
const linesOf = (dot) => [...lines.values()].filter((line) => line.source === dot || line.target === dot);
const left = (dot) => dot.neighbours - linesOf(dot).length;
const typeName = (type) => type[0] + type.slice(1).toLowerCase();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function add(drawing, origin) {
  for (const dot of drawing.dots) {
    if (!dots.has(dot.id)) dots.set(dot.id, { ...dot, isFocus: drawing.focus.includes(dot.id) });
  }
  for (const line of drawing.lines) {
    const id = [line.start, line.end].sort().join();
    const [source, target] = [dots.get(line.start), dots.get(line.end)];
    if (source && target && !lines.has(id)) lines.set(id, { id, source, target, labels: line.labels });
  }
  const isPath = drawing.focus.length === 2;
  (isPath ? placeAlong : place)([...dots.values()], [...lines.values()], isPath ? dots.get(drawing.focus[0]) : origin);
  drawLegend();
  draw();
  view.fit();
}

function draw() {
  const isShown = (dot) => !hiddenTypes.has(dot.type);
  const shownLines = [...lines.values()].filter((line) => isShown(line.source) && isShown(line.target));
  view.draw([...dots.values()].filter(isShown), shownLines, left);
}

function drawLegend() {
  const types = [...new Set([...dots.values()].map((dot) => dot.type))].sort();
  explorer.querySelector(".legend").replaceChildren(...types.map(typeSwitch));
}

function typeSwitch(type) {
  const button = element("button", { type: "button", className: "chip", ariaPressed: !hiddenTypes.has(type) }, typeName(type));
  button.dataset.type = type;
  button.onclick = () => {
    if (!hiddenTypes.delete(type)) hiddenTypes.add(type);
    button.ariaPressed = !hiddenTypes.has(type);
    draw();
    clear();
  };
  return button;
}

function choose(item, content) {
  chosen = item;
  view.highlight(item);
  panel.replaceChildren(content);
  panel.scrollTop = 0;
}

function clear() {
  choose(null, introduction);
}

function notice(tone, text) {
  return element("p", { className: `notice ${tone}` }, text);
}

/** The panel lists the dot's lines, which is how a keyboard reaches them. */
function chooseDot(dot, byKeyboard) {
  const card = document.getElementById("chosen-dot").content.firstElementChild.cloneNode(true);
  card.querySelector("h2").textContent = dot.name;
  card.querySelector("p").textContent = typeName(dot.type) + (left(dot) > 0 ? `, with ${left(dot)} more to show` : "");
  Object.assign(card.querySelector("[data-expand]"), { hidden: left(dot) <= 0, onclick: () => expand(dot) });
  Object.assign(card.querySelector("[data-remove]"), { onclick: () => remove(dot) });
  const section = { entity: "entities", document: "documents" }[dot.kind];
  Object.assign(card.querySelector("[data-open]"), { hidden: !section, href: `/app/${section}/${dot.id}` });
  const ownFirst = linesOf(dot).sort((a, b) => (b.source === dot) - (a.source === dot) || a.source.name.localeCompare(b.source.name));
  card.querySelector("ul").append(...ownFirst.map((line) => lineItem(line, dot)));
  choose(dot, card);
  if (byKeyboard === true) card.querySelector(".row > :not([hidden])").focus();
}

function lineItem(line, dot) {
  const label = element("span", { className: "muted" }, line.labels[0]);
  const words = line.source === dot ? [label, ` ${line.target.name}`] : [`${line.source.name} `, label, " …"];
  return element("li", {}, element("button", { type: "button", onclick: () => chooseLine(line) }, ...words));
}

async function chooseLine(line) {
  choose(line, element("span", { className: "spinner" }));
  const ends = new URLSearchParams({ start: line.source.id, end: line.target.id });
  const evidence = await partOf(`/app/graph/evidence?${ends}`, "evidence").catch(() => null);
  if (chosen === line) choose(line, evidence ?? notice("bad", "The quotes could not be fetched. Load the page again."));
}

async function expand(dot) {
  if (left(dot) <= 0) return;
  if (dots.size >= MOST_DOTS) return panel.prepend(notice("warn", "The drawing is full. Hide some names, or start from this one."));
  const shown = [...dots.keys()].map((id) => ["shown", id]);
  const hidden = [...hiddenTypes].map((type) => ["hidden", type]);
  const before = linesOf(dot).length;
  try {
    add(await request("/app/graph/neighbours", new URLSearchParams([["id", dot.id], ...shown, ...hidden])), dot);
  } catch (error) {
    return panel.prepend(notice("bad", error.message));
  }
  chooseDot(dot, panel.contains(document.activeElement));
  if (linesOf(dot).length === before) panel.prepend(notice("info", "Its other neighbours are of types that are switched off."));
}

function remove(dot) {
  for (const line of linesOf(dot)) lines.delete(line.id);
  dots.delete(dot.id);
  drawLegend();
  draw();
  clear();
}

for (const button of explorer.querySelectorAll("[data-zoom]")) button.onclick = () => view.magnify(button.dataset.zoom);
explorer.querySelector("[data-fit]").onclick = () => view.fit();
explorer.addEventListener("keydown", (event) => event.key === "Escape" && clear());
add(JSON.parse(explorer.dataset.drawing));
