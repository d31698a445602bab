// Stockroom on the web. usage: [PORT=8321] [DEMO_BUG=NAME] [DEMO_STYLE=light] node server.js
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";

const BUGS = [
  ...["sign-in-refused", "form-never-opens", "toast-covers-item", "save-stores-nothing", "wrong-price"],
  ...["late-error", "crash-on-save", "remove-keeps-item", "sort-backwards"],
];
const FILES = { "/": "index.html", "/app.js": "app.js", "/style.css": "style.css" };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const STORE = path.join(homedir(), ".local/share/stockroom/items.json");
const { PORT = 8321, DEMO_BUG: bug, DEMO_STYLE: style = "dark" } = process.env;

if (bug && !BUGS.includes(bug)) {
  console.error(`There is no bug ${bug}. The bugs are ${BUGS.join(", ")}.`);
  process.exit(2);
}

function load() {
  return existsSync(STORE) ? JSON.parse(readFileSync(STORE, "utf8")) : [];
}

function store(items) {
  if (bug === "crash-on-save") {
    console.error("store: the disk is on fire");
    process.exit(70);
  }
  mkdirSync(path.dirname(STORE), { recursive: true });
  if (bug !== "save-stores-nothing") writeFileSync(STORE, JSON.stringify(items));
}

async function answer(request, response) {
  const route = `${request.method} ${request.url}`;
  const user = /\buser=(\w+)/.exec(request.headers.cookie ?? "")?.[1];
  const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
  const file = FILES[request.url];
  if (file) {
    response.setHeader("content-type", `${TYPES[path.extname(file)]}; charset=utf-8`);
    return response.end(readFileSync(new URL(file, import.meta.url)));
  }
  if (route === "GET /state") return send(200, { user, items: user ? load() : [], bug, style });
  if (route === "POST /session") {
    const given = await json(request);
    if (given.user !== "demo" || given.password !== "stockroom" || bug === "sign-in-refused") return send(401, {});
    response.setHeader("set-cookie", `user=${given.user}; HttpOnly; SameSite=Strict`);
    return send(200, {});
  }
  if (route !== "PUT /items") return send(404, {});
  if (!user) return send(401, {});
  store(await json(request));
  return send(200, {});
}

createServer((request, response) => answer(request, response).catch(() => response.writeHead(400).end())).listen(
  PORT,
  "127.0.0.1",
  () => console.log(`Stockroom is at http://127.0.0.1:${PORT}`),
);
