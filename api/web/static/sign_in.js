// The link that `evigraph serve` prints carries the key after its #, which a browser sends to no server.
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  const form = document.getElementById("with-key");
  if (!key || !form) return;
  history.replaceState(null, "", location.pathname + location.search);
  form.elements.key.value = key;
  form.closest("details")?.setAttribute("open", "");
  // On a shared server, a stranger's link must not put someone in the stranger's workspace unasked.
  if (LOOPBACK.test(location.hostname)) form.submit();
}

takeKey();
addEventListener("hashchange", takeKey);
