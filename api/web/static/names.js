// Suggests entities' names in each field that has list="names".
import { request } from "./requests.js";

const MILLISECONDS_OF_REST = 200;
let waiting;

async function suggest(field) {
  const typed = field.value.trim();
  if (typed.length < 2) return;
  const names = await request(`/app/graph/names?${new URLSearchParams({ q: typed })}`).catch(() => []);
  if (field.value.trim() === typed) field.list.replaceChildren(...names.map((name) => new Option(name)));
}

for (const field of document.querySelectorAll("[list=names]")) {
  field.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(suggest, MILLISECONDS_OF_REST, field);
  });
}
