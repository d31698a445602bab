const TOAST_MS = 8000;
const byId = (id) => document.getElementById(id);
const pages = [byId("sign-in"), byId("list"), byId("new-item")];
let state;
let toastTimer;

function go(page) {
  for (const each of pages) each.hidden = each !== page;
  page.reset?.();
  complain(page, "");
  page.querySelector("input")?.focus();
}

function complain(page, text) {
  page.querySelector("[role=alert]")?.replaceChildren(text);
}

function say(text) {
  const toast = Object.assign(byId("toast"), { textContent: text, hidden: false });
  toast.classList.toggle("over-the-list", state.bug === "toast-covers-item");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

function showList() {
  const rows = state.items.map((item) => {
    const row = document.createElement("tr");
    const price = state.bug === "wrong-price" ? Number(item.price) + 10 : Number(item.price);
    for (const text of [item.name, item.shelf, item.quantity, price.toFixed(2)]) row.insertCell().append(text);
    const button = Object.assign(document.createElement("button"), { textContent: "Remove" });
    button.onclick = () => remove(item);
    row.insertCell().append(button);
    return row;
  });
  document.querySelector("tbody").replaceChildren(...rows);
  byId("status").textContent = `Signed in as ${state.user}`;
  go(byId("list"));
}

async function store(items, message) {
  await fetch("items", { method: "PUT", body: JSON.stringify(items) });
  state.items = items;
  showList();
  say(message);
}

async function remove(item) {
  if (!confirm(`Remove ${item.name} for good?`)) return;
  await store(
    state.items.filter((other) => other !== item || state.bug === "remove-keeps-item"),
    "Item removed",
  );
}

function faultIn({ name, quantity, price }) {
  if (name.trim() === "") return "the name is empty";
  if (!/^\d+$/.test(quantity)) return "the quantity is not a whole number";
  return /^\d+(\.\d\d?)?$/.test(price) ? undefined : "the price is not an amount";
}

async function start() {
  state = await (await fetch("state")).json();
  document.body.className = state.style;
  if (state.user) showList();
  else go(byId("sign-in"));
}

function onSubmit(form, handle) {
  form.onsubmit = (event) => {
    event.preventDefault();
    return handle(Object.fromEntries(new FormData(form)), form);
  };
}

onSubmit(byId("sign-in"), async (values, form) => {
  const { ok } = await fetch("session", { method: "POST", body: JSON.stringify(values) });
  if (ok) await start();
  else complain(form, "Error: wrong user or password");
});

onSubmit(byId("new-item"), async (item, form) => {
  if (faultIn(item)) return complain(form, `Error: ${faultIn(item)}`);
  await store([item, ...state.items], "Item saved");
  if (state.bug === "late-error") setTimeout(() => (byId("status").textContent = "Error: the sync failed"), 400);
});

byId("add").onclick = () => state.bug === "form-never-opens" || go(byId("new-item"));
byId("cancel").onclick = showList;
byId("sort").onclick = () => {
  state.items.sort((a, b) => a.name.localeCompare(b.name) * (state.bug === "sort-backwards" ? -1 : 1));
  showList();
};

await start();
