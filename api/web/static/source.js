// Opens a citation beside the page that cites it. With a modifier key, or without scripts, it is a plain link.
import { partOf } from "./requests.js";

const drawer = document.getElementById("drawer");
const content = drawer?.querySelector("[data-content]");
let opener = null;
let wanted = null;

async function showHighlight(source) {
  await source.querySelector(".printed img")?.decode();
  source.querySelector(".highlight, mark")?.scrollIntoView({ block: "center", inline: "center" });
}

async function open(link) {
  wanted = link.href;
  if (!drawer.contains(link)) {
    opener?.removeAttribute("aria-current");
    opener = link;
    link.ariaCurrent = "true";
  }
  drawer.ariaBusy = "true";
  if (!drawer.open) {
    drawer.show();
    link.scrollIntoView({ block: "nearest" }); // the page has made room, and its lines have moved
  }
  const source = await partOf(link.href, "source").catch(() => null);
  if (wanted !== link.href) return;
  if (!source) return location.assign(link.href); // that page says what is wrong
  content.replaceChildren(source);
  drawer.querySelector("[data-whole]").href = link.href;
  drawer.ariaBusy = null;
  (source.querySelector(`[data-turn=${link.dataset.turn}]`) ?? source.querySelector(".source-body")).focus();
  showHighlight(source);
}

document.addEventListener("click", (event) => {
  const page = event.target.closest("[data-zoom]");
  if (!page) return;
  page.ariaPressed = String(page.ariaPressed !== "true");
  showHighlight(page);
});

const shown = document.querySelector("main #source");
if (shown) {
  showHighlight(shown);
} else if (drawer) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-source]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && drawer.close());
  drawer.addEventListener("close", () => {
    wanted = null;
    content.replaceChildren();
    opener?.removeAttribute("aria-current");
    opener?.focus();
  });
}
