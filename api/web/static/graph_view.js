// Draws dots and lines as SVG, with panning, zooming and dragging. Names are only ever set as text.
import { caption, widthOf } from "./graph_layout.js";

const MARGIN = 70;
const MOST_LABELLED_LINES = 18;
const STUB = 20;
const leafOf = (line) => [line.source, line.target].find((dot) => dot.list);
const radius = (dot) => Math.min(15, 6 + 1.3 * Math.sqrt(dot.neighbours));

export class View {
  /** `handlers` are chooseDot, chooseLine, expand and clear. */
  constructor(element, handlers) {
    this.handlers = handlers;
    this.svg = d3.select(element);
    this.zoom = d3.behavior.zoom().scaleExtent([0.1, 3]).on("zoom", () => {
      this.svg.select(".scene").attr("transform", `translate(${this.zoom.translate()}) scale(${this.zoom.scale()})`);
    });
    this.svg.call(this.zoom).on("dblclick.zoom", null).on("click", () => {
      if (d3.event.target === element && !d3.event.defaultPrevented) handlers.clear();
    });
  }

  /** `left(dot)` is the number of its neighbours that are not drawn yet. */
  draw(dots, lines, left) {
    this.lines = this.svg.select(".lines").selectAll(".line").data(lines, (line) => line.id);
    this.dots = this.svg.select(".dots").selectAll(".dot").data(dots, (dot) => dot.id);
    this.lines.exit().remove();
    this.dots.exit().remove();
    this.#addLines(this.lines.enter().append("g"));
    this.#addDots(this.dots.enter().append("g"));
    this.dots.select(".more").text((dot) => (left(dot) > 0 ? `+${left(dot)}` : ""));
    this.dots.classed("listed", (dot) => dot.list).select("text").attr({
      x: (dot) => (dot.list ? radius(dot) + 4 : 0),
      y: (dot) => (dot.list ? 4 : radius(dot) + 14),
    });
    this.dots.select(".more").attr({
      x: (dot) => (dot.list ? widthOf(dot) : radius(dot) + 3),
      y: (dot) => (dot.list ? 4 : 4 - radius(dot)),
    });
    // One label stands for a whole list.
    this.lines.classed("listed", (line) => leafOf(line) && !leafOf(line).list.isFirst);
    this.svg.classed("crowded", lines.filter((line) => !leafOf(line)).length > MOST_LABELLED_LINES);
    this.#move();
  }

  /** Fades all that does not touch this dot or line. Null fades nothing. */
  highlight(chosen) {
    const touches = (line) => [line, line.source, line.target].includes(chosen);
    const near = new Set(this.lines.data().filter(touches).flatMap((line) => [line.source, line.target]));
    this.lines.classed("near", touches).classed("far", (line) => chosen && !touches(line));
    this.svg.classed("hub-chosen", near.size > MOST_LABELLED_LINES);
    this.dots.classed("chosen", (dot) => dot === chosen).classed("far", (dot) => chosen && dot !== chosen && !near.has(dot));
  }

  fit() {
    const dots = this.dots.data();
    if (!dots.length) return;
    const { width, height } = this.svg.node().getBoundingClientRect();
    const [left, right] = [d3.min(dots, (dot) => dot.x - (dot.list ? STUB : widthOf(dot) / 2)), d3.max(dots, (dot) => dot.x + widthOf(dot) / (dot.list ? 1 : 2))];
    const [top, bottom] = d3.extent(dots, (dot) => dot.y);
    const scale = Math.min(1.25, width / (right - left + MARGIN / 2), height / (bottom - top + 1.5 * MARGIN));
    this.#look((left + right) / 2, (top + bottom) / 2 + 8, scale);
  }

  magnify(factor) {
    const { width, height } = this.svg.node().getBoundingClientRect();
    const [[x, y], scale] = [this.zoom.translate(), this.zoom.scale()];
    this.#look((width / 2 - x) / scale, (height / 2 - y) / scale, Math.min(3, Math.max(0.1, scale * factor)));
  }

  #look(x, y, scale) {
    const { width, height } = this.svg.node().getBoundingClientRect();
    this.zoom.scale(scale).translate([width / 2 - x * scale, height / 2 - y * scale]).event(this.svg);
  }

  #addLines(added) {
    added.attr("class", "line").on("click", this.handlers.chooseLine);
    added.append("path").attr("class", "reach");
    added.append("path").attr({ class: "stroke", "marker-end": "url(#arrow)" });
    added.append("text").text((line) => caption(line.labels[0]) + (line.labels[1] ? ` +${line.labels.length - 1}` : ""));
    added.append("title").text((line) => `${line.source.name} ${line.labels[0]} ${line.target.name}`);
    added.classed("conflict", (line) => line.labels.includes("contradicts"));
  }

  #addDots(added) {
    const drag = d3.behavior.drag().origin((dot) => dot);
    drag.on("dragstart", () => d3.event.sourceEvent.stopPropagation()).on("drag", (dot) => {
      [dot.x, dot.y] = [dot.px, dot.py] = [d3.event.x, d3.event.y];
      this.#move();
    });
    added.attr({ class: "dot", tabindex: 0, role: "button", "data-type": (dot) => dot.type, "aria-label": (dot) => dot.name });
    added.classed("focus", (dot) => dot.isFocus).call(drag).on("dblclick", this.handlers.expand);
    added.on("click", (dot) => d3.event.defaultPrevented || this.handlers.chooseDot(dot));
    added.on("keydown", (dot) => {
      if (d3.event.key !== "Enter" && d3.event.key !== " ") return;
      d3.event.preventDefault();
      this.handlers.chooseDot(dot, true);
    });
    added.append("rect").attr({
      x: (dot) => -radius(dot), y: (dot) => -radius(dot),
      width: (dot) => 2 * radius(dot), height: (dot) => 2 * radius(dot),
      rx: (dot) => (dot.kind === "document" ? 3 : radius(dot)),
    });
    added.append("text").text((dot) => caption(dot.name));
    added.append("text").attr("class", "more");
    added.append("title").text((dot) => dot.name);
  }

  #move() {
    this.dots.attr("transform", (dot) => `translate(${dot.x},${dot.y})`);
    this.lines.select(".stroke").attr("d", (line) => pathOf(corners(line), line.target));
    // The lines of a list run together, and are told apart only beside their dots.
    this.lines.select(".reach").attr("d", (line) => {
      const leaf = leafOf(line);
      return leaf ? `M${leaf.x},${leaf.y}h${-STUB}` : pathOf(corners(line), line.target);
    });
    // Along the line, and never upside down.
    this.lines.select("text").attr("transform", (line) => {
      const [a, b] = leafOf(line) === line.source ? corners(line).slice(-2) : corners(line);
      const angle = (Math.atan((b.y - a.y) / (b.x - a.x || 1e-9)) * 180) / Math.PI;
      return `translate(${(a.x + b.x) / 2},${(a.y + b.y) / 2}) rotate(${angle})`;
    });
  }
}

/** A line to a listed dot runs down the side of its column. */
function corners(line) {
  const leaf = leafOf(line);
  const bends = leaf ? [{ x: leaf.x - STUB, y: leaf.y }, { x: leaf.x - STUB, y: leaf.list.top }] : [];
  return [line.source, ...(leaf === line.source ? bends : bends.reverse()), line.target];
}

/** It stops short of its last dot, to leave room for the arrow. */
function pathOf(points, target) {
  const from = points.at(-2);
  const share = 1 - (radius(target) + 3) / (Math.hypot(target.x - from.x, target.y - from.y) || 1);
  const bends = points.slice(0, -1).map(({ x, y }) => `${x},${y}`);
  return `M${bends.join("L")}l${share * (target.x - from.x)},${share * (target.y - from.y)}`;
}
