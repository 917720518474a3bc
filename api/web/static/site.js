// What every page does. The data attributes are the hooks, as the content security policy allows no inline script.
import { partOf } from "./requests.js";

const YEAR = 365 * 24 * 3600;

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

on("click", "[data-menu]", (button) => (button.ariaExpanded = String(button.ariaExpanded !== "true")));
on("click", "[data-back]", () => history.back());

// An arrow key changes a list at each step, so whoever uses the keyboard sends the form themselves.
let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true));
addEventListener("pointerdown", () => (usesKeyboard = false));
on("change", "form[data-auto-submit] :is(select, [type=checkbox])", (field) => usesKeyboard || field.form.requestSubmit());

on("click", "[data-theme-switch]", () => {
  const root = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
  document.cookie = `evigraph_theme=${root.dataset.theme}; path=/app; max-age=${YEAR}; samesite=lax`;
});

on("click", "[data-copy]", async (button) => {
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = "Copied";
});
// Browsers offer the clipboard only over TLS and on loopback.
if (!navigator.clipboard) for (const button of document.querySelectorAll("[data-copy]")) button.hidden = true;

on("submit", "form", (form, event) => {
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  const button = event.submitter ?? form.querySelector("button");
  if (!form.dataset.busy || !button) return;
  const idle = [...button.childNodes];
  form.ariaBusy = button.ariaBusy = "true";
  button.textContent = form.dataset.busy;
  // The back button may bring this page back just as it was left.
  addEventListener("pagehide", () => {
    form.ariaBusy = button.ariaBusy = null;
    button.replaceChildren(...idle);
  }, { once: true });
});

on("keydown", "body", (_, event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  const box = document.querySelector("main [type=search]");
  if (box) box.focus();
  else location.assign("/app/ask");
});

function withoutFormIds(element) {
  const copy = element.cloneNode(true);
  for (const field of copy.querySelectorAll("[name=form_id]")) field.remove();
  return copy;
}

// A refused form is shown at the address that it was sent to, which a reload or a refresh could not fetch.
const own = document.querySelector("meta[name=address]").content;
if (new URL(own, location).pathname !== location.pathname) history.replaceState(null, "", own);

/** An element with an id and `data-refresh="SECONDS"` is fetched again, for as long as it comes back with that attribute. */
function keepFresh(element) {
  setTimeout(async () => {
    const fresh = await partOf(location.href, element.id).catch(() => element);
    if (!fresh) return;
    const isChanged = !withoutFormIds(fresh).isEqualNode(withoutFormIds(element));
    if (isChanged) element.replaceWith(fresh);
    if (fresh.dataset.refresh) keepFresh(isChanged ? fresh : element);
  }, element.dataset.refresh * 1000);
}
document.querySelectorAll("[data-refresh]").forEach(keepFresh);

// An element with an id and `data-load="ADDRESS"` stands in for a slow part, which comes from there.
for (const element of document.querySelectorAll("[data-load]")) {
  partOf(element.dataset.load, element.id)
    .catch(() => null)
    .then((loaded) => element.replaceWith(loaded ?? "This could not be loaded. Load the page again."));
}
