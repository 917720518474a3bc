// Where the dots stand. It is worked out at once, so nothing drifts away under the pointer.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LONGEST_CAPTION = 26;
const LETTER_WIDTH = 6.8;
const DOT_HEIGHT = 52;

export const caption = (name) => (name.length > LONGEST_CAPTION ? `${name.slice(0, LONGEST_CAPTION - 1).trimEnd()}…` : name);

/** Gives each new dot a place near `origin`. Those that have one keep it. A line has a `source` and a `target`. */
export function place(dots, lines, origin = { x: 0, y: 0 }) {
  const fresh = dots.filter((dot) => dot.x === undefined);
  for (const dot of dots) dot.fixed = !fresh.includes(dot) && dot !== origin;
  // On a spiral, and not at random, so the same graph always looks the same.
  fresh.forEach((dot, n) => {
    dot.x = dot.px = origin.x + 40 * Math.sqrt(n + 1) * Math.cos(n * GOLDEN_ANGLE);
    dot.y = dot.py = origin.y + 40 * Math.sqrt(n + 1) * Math.sin(n * GOLDEN_ANGLE);
  });
  const force = d3.layout.force().nodes(dots).links(lines).size([0, 0]).gravity(0.09).charge(-900).linkStrength(0.7);
  // A hub's neighbours stand further off, where there is room for them.
  force.linkDistance((line) => 105 + 22 * Math.sqrt(Math.min(line.source.weight, line.target.weight) + Math.max(line.source.weight, line.target.weight)) - 30);
  force.start();
  while (!force.tick()) separate(dots);
  for (let round = 0; round < 40; round++) separate(dots);
  for (const dot of dots) [dot.px, dot.py] = [dot.x, dot.y];
}

/** Moves apart the dots whose captions would overlap. */
function separate(dots) {
  for (const dot of dots) dot.width ??= LETTER_WIDTH * caption(dot.name).length + 16;
  for (const [n, a] of dots.entries()) {
    for (let m = n + 1; m < dots.length; m++) {
      const b = dots[m];
      const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
      const down = DOT_HEIGHT - Math.abs(a.y - b.y);
      if (across <= 0 || down <= 0) continue;
      const [axis, overlap] = across < down ? ["x", across] : ["y", down];
      const step = (overlap / 2) * (a[axis] < b[axis] ? -1 : 1);
      if (!a.fixed) a[axis] += step;
      if (!b.fixed) b[axis] -= step;
    }
  }
}
