import { existsSync, readdirSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { APP, gtkApp, stepsOf, tkApp } from "../support/apps.js";
import { serve } from "../support/loopback.js";
import { connect } from "../support/mcp.js";
import { Workspace } from "../support/workspace.js";

const SMALL = ["--size", "900x620", "--json"];
const kindsOf = ({ findings }) => findings.map(({ kind }) => kind);

function shop(elsewhere, isBroken) {
  return `<title>Shop</title><body style="font: 16px 'DejaVu Sans'"><h1>Corner shop</h1>
    <p style="width: ${isBroken ? 150 : 500}px; overflow: hidden; white-space: nowrap">Groceries delivered on weekdays</p>
    <p><button onclick="said.textContent = 'Basket of ' + ${isBroken ? "window.owner" : "'Ada'"}">Show basket</button>
    <button onclick="${isBroken ? "offers.sort()" : ""}">Sort offers</button>
    <button onclick="fetch('/erase')">Erase my data</button>
    <button onclick="location = '${elsewhere}/script'">Partner</button> <a href="${elsewhere}/link">Supplier</a></p>
    <p id="said"></p><div style="height: 900px"></div>
    <button onclick="this.after(' Closed on all holidays')">Opening hours</button>`;
}

test("a site is explored safely, and each finding halts until it is mended", { timeout: 180_000 }, async () => {
  const ws = new Workspace();
  const asked = [];
  let isBroken = true;
  const elsewhere = await serve((request, response) => response.end(void asked.push(request.url)));
  const url = await serve((request, response) => {
    asked.push(request.url);
    response.setHeader("content-type", "text/html").end(shop(elsewhere, isBroken));
  });
  ws.write("src/shop.js", 'show("Corner shop"); show("Your voucher has expired");');
  ws.write("out/flows/mine.ts", "// My own.");
  ws.journey(
    `export const APP = App({ url: "${url}" }); ${stepsOf(['click("Show basket")', '"Basket"'])}`,
    "steps/basket.ts",
  );
  const agent = `rm shop.js; echo '{ "flows": [{ "name": "Redeem a voucher", "area": "Vouchers" }] }'`;
  const args = ["explore", "-o", "out", "--url", url, "--source", "src", "--agent", agent, "--workers", "2", ...SMALL];
  const { exitCode, stdout, stderr } = await ws.start(args);
  const result = JSON.parse(stdout);

  expect([exitCode, result.status, kindsOf(result)], stderr).toEqual([
    1,
    "failed",
    ["exception", "bad-text", "clipped"],
  ]);
  expect(asked.filter((each) => !["/", "/favicon.ico"].includes(each))).toEqual([]);
  expect(result.flows.map(({ name }) => name)).toEqual(['Click "Opening hours"']);
  const report = ws.read("out/UAT_REPORT.md");
  expect(report).toMatch(/Erase my data.*destructive[^]*Partner.*another site[^]*Supplier.*another site/);
  expect(/## Controls that no journey touches[^#]*/.exec(report)[0]).toMatch(/: Sort offers/);
  expect(JSON.parse(ws.read("out/unseen-strings.json")).map(({ text }) => text)).toEqual(["Your voucher has expired"]);
  expect(JSON.parse(ws.read("out/flows.json")).at(-1)).toMatchObject({ name: "Redeem a voucher", status: "not-tried" });
  expect([existsSync(ws.path("src/shop.js")), ws.read("out/flows/mine.ts")]).toEqual([true, "// My own."]);
  expect(await sharp(result.findings[0].stepfile.replace(/ts$/, "gif")).metadata()).toMatchObject({ pages: 2 });
  expect(await sharp(ws.path("out/map.png")).metadata()).toMatchObject({ format: "png" });

  isBroken = false;
  const mended = await ws.run(["out/findings", "--strict", "--workers", "2", "--size", "900x620"]);
  expect(
    mended.json.runs.map(({ status }) => status),
    mended.stderr,
  ).toEqual(["passed", "passed", "passed"]);
  expect(ws.leftovers()).toEqual([]);
});

test(
  "over MCP and after a journey, a tick opens the way to a crash, and no file is chosen",
  { timeout: 180_000 },
  async () => {
    const ws = new Workspace();
    gtkApp(
      ws,
      `def choose(_):
    chooser = Gtk.FileChooserDialog(title="Create a new archive", parent=root, action="save")
    chooser.add_buttons("Cancel", 0, "Save", 1)
    chooser.set_current_name("notes.txt")
    record("chosen", "yes" if chooser.run() == 1 else "no")
    chooser.destroy()
def unlock():
    expert, measure, export = Gtk.CheckButton(label="Expert mode"), Gtk.Button(label="Measure"), Gtk.Button(label="Export...")
    expert.bind_property("active", measure, "sensitive", 2)
    measure.connect("clicked", lambda _: os.abort())
    export.connect("clicked", choose)
    for each in [expert, measure, export, Gtk.Button(child=Gtk.Arrow())]:
        box.add(each)
    root.show_all()
on("<F5>", unlock)`,
    );
    ws.journey(`${APP} ${stepsOf(['press("F5")', '"Expert mode"'])}`, "unlock.ts");
    const { client, call } = await connect(ws);
    const result = await call("explore_app", { output: "out", after: "unlock.ts" });
    await client.close();

    expect(kindsOf(result), result.text).toEqual(["crash", "unnamed"]);
    expect(ws.read("out/findings/crash_measure.ts")).toMatch(/\.\.\.BEFORE[^]*setChecked[^]*name: "Measure"/);
    expect(result.flows.map(({ name }) => name).sort()).toEqual(['Click "Export"', 'Tick "Expert mode"']);
    expect(ws.read("chosen")).toMatch(/^(no)+$/);
  },
);

test("with no tree it fills a form in, and Ctrl-C still writes what was found", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `row = tk.Frame(root); row.pack()
tk.Label(row, text="Title").pack(side="left", padx=10)
entry = tk.Entry(row); entry.pack(side="left")
result = tk.Label(root); result.pack(side="bottom", pady=20)
def save():
    record("saved", entry.get() + "\\n")
    result.config(text="Stored under " + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[ord(entry.get()[0].upper()) - 65] + " for good")
tk.Button(root, text="Save", command=save).pack(pady=20)`,
  );
  const running = ws.start(["explore", "-o", "out", ...SMALL, "--", "./app.py"]);
  const saved = () => (existsSync(ws.path("saved")) ? ws.read("saved") : "");
  await expect.poll(saved, { timeout: 60_000 }).toMatch(/^Blue mug\n(?=[^]*Zoë Ångström)[^]*^\n./m);
  running.kill("SIGINT");
  const { exitCode, stdout, stderr } = await running;

  expect(exitCode, stderr).toBe(130);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { kind: "exception", detail: expect.stringContaining("IndexError") },
  ]);
  expect(ws.read("out/UAT_REPORT.md")).toContain("Leave the form empty");
  expect(readdirSync(ws.path("out/drafts")).length).toBeGreaterThan(0);
  expect(ws.leftovers()).toEqual([]);
});
