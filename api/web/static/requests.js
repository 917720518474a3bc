// Calls to the server from a page's script.

export const csrfToken = document.querySelector("meta[name=csrf]").content;

/** The JSON that an address gives; with a body (FormData or URLSearchParams), by POST. Throws the server's message. */
export async function request(address, body) {
  const headers = { Accept: "application/json", "X-CSRF-Token": csrfToken };
  const reply = await fetch(address, { method: body ? "POST" : "GET", headers, body }).catch(() => {
    throw new Error("The server does not answer.");
  });
  const content = await reply.json().catch(() => null);
  if (!reply.ok) throw new Error(content?.error?.message ?? `The server answered ${reply.status}.`);
  return content;
}

/** The element with this id, from the page at an address. Null if that has none. Throws if the server is in trouble. */
export async function partOf(address, id) {
  const reply = await fetch(address);
  if (reply.status === 429 || reply.status >= 500) throw new Error(`The server answered ${reply.status}.`);
  return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(id);
}
