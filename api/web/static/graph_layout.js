// Where the dots stand. It is worked out at once, so nothing drifts away under the pointer.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LONGEST_CAPTION = 26;
const LETTER_WIDTH = 6.8;
const DOT_HEIGHT = 54;
const MOST_IN_A_RING = 12;
const MOST_LINES_OF_A_LISTED = 3;
const ROW_HEIGHT = 19;
const LIST_GAP = 75;
const STEP = { x: 150, y: 120 };

export const caption = (name) => (name.length > LONGEST_CAPTION ? `${name.slice(0, LONGEST_CAPTION - 1).trimEnd()}…` : name);
export const widthOf = (dot) => LETTER_WIDTH * caption(dot.name).length + 16;

/** Places the new dots near `origin`, and a hub's many like neighbours in a list. A line has a `source` and a `target`. */
export function place(dots, lines, origin) {
  const lists = listsOf(lines);
  const listed = new Set(lists.flat().map(({ leaf }) => leaf));
  for (const dot of dots) {
    if (dot.list && !listed.has(dot)) dot.x = dot.y = dot.list = undefined;
  }
  const free = dots.filter((dot) => !listed.has(dot));
  spread(free, lines.filter(({ source, target }) => !listed.has(source) && !listed.has(target)), origin);
  let top = d3.max(free, (dot) => dot.y) + LIST_GAP;
  for (const list of lists) top = placeList(list, top) + LIST_GAP;
}

/** The groups of dots whose few lines say the same of the same hubs, if they are too many for a ring. */
function listsOf(lines) {
  const ties = new Map();
  for (const { source, target, labels } of lines) {
    ties.set(source, [...(ties.get(source) ?? []), { hub: target, key: `${labels[0]} ${target.id}` }]);
    ties.set(target, [...(ties.get(target) ?? []), { hub: source, key: `${source.id} ${labels[0]}` }]);
  }
  const leaves = [...ties].filter(([dot, own]) => own.length <= MOST_LINES_OF_A_LISTED && !dot.isFocus);
  const alike = d3.nest().key(([, own]) => own.map((tie) => tie.key).sort()).entries(leaves);
  const groups = alike.map((group) => group.values.map(([leaf, [{ hub }]]) => ({ leaf, hub })));
  return groups.filter((group) => group.length > MOST_IN_A_RING);
}

/** In columns by name, under the hub. Gives the lowest place that it takes. */
function placeList(list, top) {
  list.sort((a, b) => a.leaf.name.localeCompare(b.leaf.name));
  const width = d3.max(list, ({ leaf }) => widthOf(leaf)) + 24;
  const columns = Math.ceil(Math.sqrt((1.5 * list.length * ROW_HEIGHT) / width));
  const rows = Math.ceil(list.length / columns);
  const left = list[0].hub.x - (columns * width) / 2;
  list.forEach(({ leaf }, n) => {
    leaf.x = leaf.px = left + Math.floor(n / rows) * width;
    leaf.y = leaf.py = top + (n % rows) * ROW_HEIGHT;
    leaf.list = { top: top - ROW_HEIGHT, isFirst: n === 0 };
  });
  return top + rows * ROW_HEIGHT;
}

/** Moves no dot that has a place, but for `origin`. */
function spread(dots, lines, origin) {
  const fresh = dots.filter((dot) => dot.x === undefined);
  for (const dot of dots) dot.fixed = !fresh.includes(dot) && dot !== origin;
  // On a spiral, and not at random, so the same graph always looks the same.
  fresh.forEach((dot, n) => {
    dot.x = dot.px = (origin?.x ?? 0) + 40 * Math.sqrt(n + 1) * Math.cos(n * GOLDEN_ANGLE);
    dot.y = dot.py = (origin?.y ?? 0) + 40 * Math.sqrt(n + 1) * Math.sin(n * GOLDEN_ANGLE);
  });
  const force = d3.layout.force().nodes(dots).links(lines).size([0, 0]).gravity(origin ? 0.02 : 0.1);
  // Short lines and a strong repulsion first, which untangles it.
  force.linkDistance(40).linkStrength(1).charge(-1500).start().alpha(0.25);
  while (!force.tick());
  // A hub's neighbours stand further off, where there is room for them.
  force.linkDistance(({ source, target }) => 85 + 18 * Math.sqrt(Math.max(source.weight, target.weight)));
  force.linkStrength(0.5).charge(-600).start().alpha(0.04);
  while (!force.tick()) separate(dots);
  settle(dots);
}

/** From left to right, by the number of steps from `start`. */
export function placeAlong(dots, lines, start) {
  for (let [step, reached] = [0, [start]]; reached.length; step++) {
    reached.forEach((dot, n) => Object.assign(dot, { x: step * STEP.x, y: (2 * n - reached.length + (step % 2)) * STEP.y }));
    const touching = lines.filter((line) => reached.includes(line.source) || reached.includes(line.target));
    reached = [...new Set(touching.flatMap((line) => [line.source, line.target]))].filter((dot) => dot.x === undefined);
  }
  settle(dots);
}

function settle(dots) {
  for (let round = 0; round < 40; round++) separate(dots);
  for (const dot of dots) [dot.px, dot.py] = [dot.x, dot.y];
}

/** Moves apart the dots whose captions would overlap. */
function separate(dots) {
  const widths = dots.map(widthOf);
  for (const [n, a] of dots.entries()) {
    for (let m = n + 1; m < dots.length; m++) {
      const b = dots[m];
      const across = (widths[n] + widths[m]) / 2 - Math.abs(a.x - b.x);
      const down = DOT_HEIGHT - Math.abs(a.y - b.y);
      if (across <= 0 || down <= 0) continue;
      const [axis, overlap] = across < down ? ["x", across] : ["y", down];
      const step = (overlap / 2) * (a[axis] < b[axis] ? -1 : 1);
      if (!a.fixed) a[axis] += step;
      if (!b.fixed) b[axis] -= step;
    }
  }
}
