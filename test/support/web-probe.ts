import { freePort } from "./loopback.js";

const HELPERS = `
function record(name, text) {
  const request = new XMLHttpRequest();
  request.open("POST", "/record/" + name, false);
  request.send(text);
  return request.responseText;
}
function on(key, handler) {
  addEventListener("keydown", (event) => event.key === key && (event.preventDefault(), handler()));
}`;

/** A server for one page. What the page records is appended to a file of the workspace. */
function serverOf({ html = "", script = "", atStart = "", onRecord = "" }) {
  const page = `<!doctype html><meta charset="utf-8"><title>Probe</title><body style="margin: 0">${html}
<script>${HELPERS}\n${script}</script>`;
  return `const fs = require("node:fs");
const record = (name, text) => fs.appendFileSync(process.env.WORKSPACE + "/" + name, text);
${atStart}
require("node:http").createServer(async (request, response) => {
  const [, name] = request.url.split("/record/");
  if (!name) return response.setHeader("content-type", "text/html").end(${JSON.stringify(page)});
  record(name, await require("node:stream/consumers").text(request));
  ${onRecord}
  response.end();
}).listen(process.env.PORT, "127.0.0.1");`;
}

/** The conformance suite's apps, as web apps. */
export const WEB = {
  async appOf(ws, parts) {
    const command = [process.execPath, ws.write("server.cjs", serverOf(parts))];
    return { url: `http://127.0.0.1:${await freePort()}/`, command, window: "Probe" };
  },
  window: { width: 1440, height: 1080 },
  exited: "The app's server exited",
  savedBesides: ["browser-state.json"],
  paint: { script: `document.bgColor = "#102030"; on("F5", () => (document.bgColor = "#c86432"))` },
  late: { script: `on("F5", () => setTimeout(() => document.body.append("Job finished"), 200))` },
  editor: {
    html: "<textarea></textarea>",
    script: `const text = document.querySelector("textarea");
text.focus();
on("Tab", () => document.execCommand("insertText", false, "\\t"));
text.onkeydown = (event) => void (event.ctrlKey && event.shiftKey && event.key === "K" && (text.value += "chord"));
on("F5", () => record("typed", text.value));`,
  },
  pointer: {
    html: '<div id="area" style="width: 700px; height: 360px"></div>',
    script: `const tell = (name, { x, y }) => record("pointer", name + " " + x + " " + y + ",");
area.onmousedown = (event) => tell(event.detail === 2 ? "Double-1" : "Button-" + (event.button + 1), event);
area.onmouseup = (event) => event.button === 0 && tell("ButtonRelease-1", event);
area.onwheel = (event) => event.deltaY > 0 && tell("Button-5", event);
area.onmousemove = ({ x, y }) => record("moves", x + " " + y + ",");
area.onmouseleave = () => record("moves", "left,");`,
  },
  notes: {
    script: `if (opener) document.title = "Notes";
else open("/");
onkeydown = ({ key }) => record("keys", document.title + key);`,
  },
  starts: {
    atStart: `require("node:child_process").spawn("sleep", ["600"], { detached: true });
console.log("started");
record("starts", JSON.stringify([process.env.WORDS, process.cwd(), fs.readdirSync(process.env.HOME)]) + "\\n");
fs.writeFileSync(process.env.HOME + "/state", "");`,
  },
  hang: {
    script: `on("F5", () => record("hang", ""))`,
    onRecord: `while (!fs.existsSync("go")) await require("node:timers/promises").setTimeout(20);
console.error("out of cheese");
process.exit(7);`,
  },
  seed: {
    atStart: `process.chdir(process.env.HOME);
fs.writeFileSync("joined", fs.readFileSync("seed file", "utf8") + fs.readFileSync("made/by setup", "utf8"));
fs.rmSync("seed file");`,
  },
  red: { script: `on("F5", () => (document.bgColor = "#ff0000"))` },
};
