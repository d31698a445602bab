import sharp from "sharp";
import { expect, test } from "vitest";
import { APP, gtkApp, stepsOf, tkApp } from "../support/apps.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const ROWS = `table = tk.Frame(root)
table.pack()
for row, name in enumerate(["Green teapot", "Blue mug", "Desk lamp"]):
    item = tk.Label(table, text=name)
    item.grid(row=row, column=0, padx=80, pady=6)
    item.bind("<Double-1>", lambda event, name=name: say("Opened " + name.split()[1]))
    item.bind("<Button-3>", lambda event: say("Context shown"))
    tk.Button(table, text="Delete", command=lambda name=name: say("Removed " + name.split()[1])).grid(row=row, column=1)`;

async function run(app, body, ...rows) {
  const ws = new Workspace();
  app(ws, body);
  ws.journey(APP + stepsOf(...rows));
  return { ws, ...(await ws.run()) };
}

test("text is clicked by near and nth, double clicked, right clicked, and hovered over", async () => {
  const hover = `tip = tk.Label(root, text="More help")
tip.pack(pady=10)
tip.bind("<Enter>", lambda event: say("Tooltip shown"))
tip.bind("<Leave>", lambda event: say("Tooltip gone"))
root.bind("<Button-1>", lambda event: event.widget is root and say("Ground at %d and %d" % (event.x, event.y)))`;
  const result = await run(
    tkApp,
    `${ROWS}\n${hover}`,
    [`click({ text: "Delete", near: "Blue mug" })`, `"Removed mug"`],
    [`click({ text: "Delete", nth: 3 })`, `"Removed lamp"`],
    [`doubleClick("Green teapot")`, `"Opened teapot"`],
    [`rightClick(/Desk l.mp/)`, `"Context shown"`],
    [`hover("More help")`, `"Tooltip shown"`, "holdMs: 300"],
    [`click({ x: 15, y: 25, relativeTo: "window" })`, `"Ground at 15 and 25"`],
    [
      "",
      `{ text: "Ground", region: { x: 0, y: 0, width: 700, height: 60, relativeTo: "window" } },
      absent({ text: "Delete", region: { x: 0, y: 0, width: 700, height: 60, relativeTo: "window" } })`,
    ],
  );

  expectStatus(result, "passed", 0);
});

test.each([
  [`"Delete"`, /"Delete" is on the screen 3 times, at \(\d+, \d+\) and \(\d+, \d+\) and .*`near` or `nth`/],
  [`"Blue mugs"`, /"Blue mugs" is not on the screen. The closest text is "Blue mug"/],
])("the target %s is an error, never a guess", async (target, detail) => {
  const result = await run(tkApp, ROWS, [`click(${target})`, `"Removed mug"`, "settleMs: 600"]);

  expectStatus(result, "failed", 1);
  expect(result.halt).toMatchObject({ reason: "target-not-found", detail: expect.stringMatching(detail) });
  expect(result.halt.screen).toContain("Ready to go");
});

test("a target is waited for, and clicked only once it has stopped moving", async () => {
  const body = `runner = tk.Button(root, text="Catch me", command=lambda: say("Caught at rest" if x >= 500 else "Too early"))
def slide():
    global x
    x += 20
    runner.place(x=x, y=200)
    if x < 500:
        root.after(40, slide)
x = 0
on("<F5>", lambda: root.after(400, slide))`;

  expectStatus(
    await run(tkApp, body, [`press("F5"), click("Catch me")`, `"Caught at rest"`, "settleMs: 10000"]),
    "passed",
    0,
  );
});

test("an icon is found by its picture, and is told from one that is nearly the same", async () => {
  const ws = new Workspace();
  const icon = (shapes) =>
    sharp(Buffer.from(`<svg width="24" height="24"><circle cx="12" cy="12" r="11" fill="#26a"/>${shapes}</svg>`));
  const bar = `<rect x="5" y="10" width="14" height="4" fill="white"/>`;
  await icon(bar).toFile(ws.path("minus.png"));
  await icon(`${bar}<rect x="10" y="5" width="4" height="14" fill="white"/>`).toFile(ws.path("plus.png"));
  tkApp(
    ws,
    `images = {name: tk.PhotoImage(file=name + ".png") for name in ["minus", "plus"]}
for name, image in images.items():
    tk.Button(root, image=image, command=lambda name=name: say("Pressed " + name)).pack(pady=10)`,
  );
  ws.journey(
    APP +
      stepsOf([`click({ image: "plus.png" })`, `"Pressed plus"`], [`click({ image: "minus.png" })`, `"Pressed minus"`]),
  );

  expectStatus(await ws.run(), "passed", 0);
});

test("GTK takes a drag and drop, a paste, and scrolling until a text shows", async () => {
  const body = `source, bin = Gtk.Button(label="Old letter"), Gtk.Button(label="Paper basket")
source.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.MOVE)
source.drag_source_add_text_targets()
source.connect("drag-data-get", lambda w, c, data, i, t: data.set_text("letter", -1))
bin.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.MOVE)
bin.drag_dest_add_text_targets()
bin.connect("drag-data-received", lambda w, c, x, y, data, i, t: say("Dropped the " + data.get_text()))
entry = Gtk.Entry(placeholder_text="Your remark")
entry.connect("activate", lambda _: (record("pasted", entry.get_text()), say("Remark taken")))
scroller = Gtk.ScrolledWindow(min_content_height=220)
scroller.add(Gtk.Label(label="\\n\\n".join("Clause %d" % number for number in range(1, 21))))
for each in (source, bin, entry, scroller):
    box.add(each)`;
  const result = await run(
    gtkApp,
    body,
    [`drag("Old letter", "Paper basket")`, `"Dropped the letter"`],
    [`click("Your remark"), paste("É 日本 😀 $$5"), press("enter")`, `"Remark taken"`],
    [`scroll("down", { at: "Clause 3", until: "Clause 16" })`, `"Clause 16", absent("Clause 1")`],
    [`scroll("down", { at: "Clause 16", until: "Clause 21" })`, `"Clause 21"`, "settleMs: 600"],
  );

  expect(result.halt, result.stderr).toMatchObject({
    step: 4,
    reason: "target-not-found",
    detail: expect.stringContaining("to the end"),
  });
  expect(result.halt.screen).toContain("Clause 20");
  expect(result.ws.read("pasted")).toBe("É 日本 😀 $5");
});
