// Sends dropped or chosen files, in as few requests as the server's limit allows, and then follows their jobs.
import { csrfToken } from "./requests.js";

const form = document.getElementById("upload");
const FILES_A_REQUEST = 500;
const BYTES_AROUND_A_FILE = 2000;

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve) => entry.file(resolve, () => resolve(null)));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const next = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  const found = [];
  for (let entries = await next(); entries.length; entries = await next()) {
    for (const each of entries) if (!each.name.startsWith(".")) found.push(...(await filesIn(each)));
  }
  return found;
}

const named = (file) => ({ name: file.name, file });

async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [named(item.getAsFile())];
  });
  return (await Promise.all(found)).flat();
}

function addRow(upload) {
  upload.row = form.querySelector("#file-row").content.firstElementChild.cloneNode(true);
  upload.row.querySelector(".name").textContent = upload.name;
  return upload.row;
}

function fail(upload, message) {
  upload.row.querySelector("progress").hidden = true;
  Object.assign(upload.row.querySelector(".cause"), { hidden: false, textContent: message });
}

function batchesOf(uploads) {
  const largest = form.dataset.megabytes * 1e6;
  const [batches, names] = [[], new Set()];
  let room = 0;
  for (const upload of uploads) {
    const size = (upload.file?.size ?? 0) + BYTES_AROUND_A_FILE;
    if (!upload.file) fail(upload, "The browser may not read this file.");
    else if (size > largest) fail(upload, `It is larger than ${form.dataset.megabytes} MB, which is the limit.`);
    else if (names.has(upload.name)) fail(upload, "Another of these files has the same name. Rename one.");
    else {
      if (size > room || batches.at(-1).length === FILES_A_REQUEST) {
        batches.push([]);
        room = largest;
      }
      batches.at(-1).push(upload);
      names.add(upload.name);
      room -= size;
    }
  }
  return batches;
}

function showProgress(batch, bytes) {
  for (const { file, row } of batch) {
    row.querySelector("progress").value = Math.max(0, Math.min(1, bytes / (file.size || 1)));
    bytes -= file.size;
  }
}

/** Gives the id of its job, or null. Not by `fetch`, which does not say how much it has sent. */
function send(batch) {
  const body = new FormData(form);
  body.delete("files");
  for (const { file, name } of batch) body.append("files", file, name);
  const call = new XMLHttpRequest();
  call.open("POST", form.action);
  call.responseType = "json";
  call.setRequestHeader("Accept", "application/json");
  call.setRequestHeader("X-CSRF-Token", csrfToken);
  call.upload.onprogress = (event) => showProgress(batch, event.loaded);
  return new Promise((resolve) => {
    call.onloadend = () => {
      const job = call.response?.job ?? null;
      if (!job) batch.forEach((each) => fail(each, call.response?.error?.message ?? "It could not be sent. Try again."));
      resolve(job);
    };
    call.send(body);
  });
}

async function upload(uploads) {
  if (!uploads.length || form.ariaBusy || !form.reportValidity()) return;
  form.ariaBusy = "true";
  const panel = form.querySelector("#sending");
  const onward = panel.querySelector("a");
  panel.querySelector("ul").replaceChildren(...uploads.map(addRow));
  [panel.hidden, onward.parentElement.hidden] = [false, true];
  const jobs = new URLSearchParams();
  for (const batch of batchesOf(uploads)) {
    const job = await send(batch);
    if (job) jobs.append("job", job);
  }
  form.ariaBusy = null;
  onward.href = `/app/uploads?${jobs}`;
  if (panel.querySelector(".cause:not([hidden])")) onward.parentElement.hidden = !jobs.size;
  else location.assign(onward.href);
}

if (form) {
  form.elements.files.addEventListener("change", ({ target }) => {
    const uploads = [...target.files].map(named);
    target.value = "";
    upload(uploads);
  });
  // Enter would press Fetch, and a password without an address is for files.
  form.elements.password.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || form.elements.urls.value.trim()) return;
    event.preventDefault();
    form.elements.files.click();
  });
  // The whole page takes a drop. A miss would otherwise make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dragging"));
  document.addEventListener("drop", async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.remove("dragging");
    upload(await dropped(event.dataTransfer));
  });
}
