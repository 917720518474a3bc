// The link carries the key after its #, which a browser sends to no server. It is taken out of the address at once.
const linked = new URLSearchParams(location.hash.slice(1)).get("key");
if (linked) {
  sessionStorage.setItem("key", linked);
  history.replaceState(null, "", location.pathname);
}

const page = SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#api",
  validatorUrl: null,
  tryItOutEnabled: true,
  showExtensions: true,
  onComplete() {
    const key = sessionStorage.getItem("key");
    if (key) page.preauthorizeApiKey("key", key);
  },
});
