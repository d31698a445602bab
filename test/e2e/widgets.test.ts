import path from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { APP, gtkApp, stepsOf, tkApp } from "../support/apps.js";
import { foreignDisplay } from "../support/display.js";
import { Workspace, expectStatus } from "../support/workspace.js";
import { FAULTS, LIBRARY_JOURNEY, TOOLKITS } from "./library/faults.js";

const runLibrary = (ws, env, ...args) => ws.run([LIBRARY_JOURNEY, "--strict", ...args], { env });
const TICK = `tick = Gtk.CheckButton(label="Send reminders")\nbox.add(tick)`;
const CHECKED = `{ role: "checkbox", name: "Send reminders", checked: true }`;

test.each(TOOLKITS)("one journey passes on the Library app in %s, and its PIN is never logged", async (TOOLKIT) => {
  const ws = new Workspace();
  const result = await runLibrary(ws, { TOOLKIT });

  expectStatus(result, "passed", 0);
  expect(result.all("verify")[0].tree).toContainEqual(expect.stringContaining('textbox "PIN" (masked)'));
  expect(JSON.stringify(result.events)).not.toContain("sesame");
  expect(ws.leftovers()).toEqual([]);
});

// `npm run bench -- toolkits` runs each bug in every toolkit.
test.each(FAULTS.map((fault, at) => [...fault, TOOLKITS[at % TOOLKITS.length]]))(
  "the bug %s halts at step %i, with %s, in %s",
  async (BUG, step, says, TOOLKIT) => {
    const result = await runLibrary(new Workspace(), { TOOLKIT, BUG });

    expectStatus(result, "failed", 1);
    expect(result.halt).toMatchObject({ step, reason: "postcondition", detail: expect.stringMatching(says) });
  },
);

test("a disabled button is waited for, and one that stays so halts with that reason, in the report and the prompt too", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `late, never = Gtk.Button(label="Next page", sensitive=False), Gtk.Button(label="Finish <b>", sensitive=False)
late.connect("clicked", lambda _: say("Second page"))
on("<F5>", lambda: GLib.timeout_add(1200, late.set_sensitive, True))
box.add(late)
box.add(never)`,
  );
  ws.journey(
    APP +
      stepsOf(
        [`press("F5"), click({ role: "button", name: "next page" })`, `"Second page"`, "settleMs: 20000"],
        [`click({ role: "button", name: /^Finish/ })`, `"Done"`, "settleMs: 700"],
      ),
  );
  const { halt, json } = await ws.run();

  expect(halt).toMatchObject({
    step: 2,
    reason: "target-not-found",
    detail: 'After 0.7 s: The button "Finish <b>" is disabled.',
  });
  expect((await ws.start(["prompt", json.runs[0].log])).stdout).toContain('button "Finish <b>" (disabled)');
  await ws.start(["report", "runs", "-o", "report.html"]);
  expect(ws.read("report.html")).toMatch(/The widgets that showed.*Finish &(lt|#60);b/s);
});

test("with no tree a widget cue is unknown, even under absent(), and structure cues hold all the same", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `from tkinter import ttk
table = ttk.Treeview(root, columns=("price",), show="tree", height=4)
for name, price in [("Apple", "1.10"), ("Blue mug", "8.50"), ("Pear", "3.20")]:
    table.insert("", "end", text=name, values=(price,))
table.pack()`,
  );
  const structure = `{ row: ["Blue mug", "8.50"], count: 1 }, absent({ row: ["Apple", "8.50"] }), { inOrder: ["Apple", "Pear"] },
    { text: "3.20", near: "Pear" }, { text: "Pear", exact: true, in: { window: "Probe" } }, { title: "Probe" }`;
  ws.journey(APP + stepsOf([null, structure], [null, `absent({ role: "dialog" })`, "settleMs: 300"]));
  const { halt } = await ws.run();

  expect(halt).toMatchObject({
    step: 2,
    detail: expect.stringMatching(/not known.*no accessibility tree\. Tk has none/),
  });
});

test("`tree: false` leaves the tree off, and the halt says so", async () => {
  const ws = new Workspace();
  gtkApp(ws, `say("Bridge " + {"1": "stopped"}.get(os.environ["NO_AT_BRIDGE"], "running"))`);
  ws.journey(
    APP.replace("})", ", tree: false })") +
      stepsOf([null, `"Bridge stopped"`], [null, `{ role: "text" }`, "settleMs: 200"]),
  );

  expect((await ws.run()).halt).toMatchObject({ step: 2, detail: expect.stringContaining("Leave `tree: false` out") });
});

test("a list of a million rows is read as far as it shows, and an app that hangs then halts the run", async () => {
  const ws = new Workspace();
  ws.write(
    "app.py",
    `#!/usr/bin/python3
import time
from PyQt5 import QtCore, QtWidgets
class Books(QtCore.QAbstractTableModel):
    def rowCount(self, parent): return 1_000_000
    def columnCount(self, parent): return 2
    def data(self, index, role): return [f"Book {index.row()}", "Lent"][index.column()] if role == 0 else None
class Table(QtWidgets.QTableView):
    def keyPressEvent(self, event): time.sleep(600)
app = QtWidgets.QApplication([])
table = Table(windowTitle="Probe", selectionBehavior=1)
table.setModel(Books(table))
table.show()
app.exec()`,
    0o755,
  );
  const book = `role: "row", name: "Book 3"`;
  ws.journey(
    APP +
      stepsOf(
        [
          `click({ ${book} })`,
          `{ ${book}, selected: true }, absent({ role: "cell", name: "Book 500" })`,
          "settleMs: 20000",
        ],
        [`press("F5")`, `absent({ role: "dialog" }), { ${book} }`, "settleMs: 500"],
      ),
  );
  const result = await ws.run();

  expectStatus(result, "failed", 1);
  expect(result.halt).toMatchObject({ step: 2, detail: expect.stringContaining("does not answer for its tree") });
  expect(ws.leftovers()).toEqual([]);
});

test("on an attached display the tree is read, and again by a run that resumes the app that was kept", async () => {
  const ws = new Workspace();
  const display = await foreignDisplay(ws);
  gtkApp(ws, TICK);
  const unchecked = CHECKED.replace("true", "false");
  ws.journey(APP + stepsOf([null, unchecked], [`setChecked("Send reminders", true)`, CHECKED]));
  ws.journey(APP + stepsOf([null, unchecked]), "first.ts");

  expectStatus(await ws.run(["first.ts", "--display", display, "--keep"]), "passed", 0);
  expectStatus(await ws.run(["journey.ts", "--display", display, "--from-step", "2", "--strict"]), "passed", 0);
  const { stdout } = await ws.start(["inspect", "--display", display, "--window", "Probe", "--json"]);
  expect(JSON.parse(stdout).widgets).toContainEqual(expect.stringMatching(/checkbox "Send reminders" \(checked/));
  await ws.start(["stop", display]);
});

test("a menu, a dialog, a long combobox and an inner list, at twice the usual scale", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `root.set_default_size(400, 300)
def ask(_):
    dialog = Gtk.Dialog(title="Pick a shelf", transient_for=root)
    shelves = Gtk.ComboBoxText()
    for number in range(60):
        shelves.append_text("Attic" if number == 55 else f"Shelf {number}")
    shelves.set_active(0)
    dialog.get_content_area().add(Gtk.Label(label="Place", mnemonic_widget=shelves))
    dialog.get_content_area().add(shelves)
    dialog.add_button("Keep", 1).connect("clicked", lambda _: (say("Put in " + shelves.get_active_text()), dialog.destroy()))
    dialog.show_all()
item, top, bar = Gtk.MenuItem(label="Move to…"), Gtk.MenuItem(label="Book", submenu=Gtk.Menu()), Gtk.MenuBar()
item.connect("activate", ask)
top.get_submenu().add(item)
bar.add(top)
rows = Gtk.ListBox()
for number in range(30):
    rows.add(Gtk.Label(label="Gardening" if number == 20 else f"Channel {number}"))
line = Gtk.Box()
line.add(Gtk.ScrolledWindow(child=rows, width_request=120, height_request=140))
for widget in [bar, line, Gtk.Button(label="Keep")]:
    box.add(widget)`,
  );
  const dialog = `{ role: "dialog", name: "Pick a shelf" }`;
  ws.journey(
    APP.replace("})", `, env: { GDK_SCALE: "2" } })`) +
      stepsOf(
        [`menu("Book", "Move to…")`, dialog],
        [`select("Place", "Attic")`, `{ role: "combobox", value: "Attic" }`],
        [`click({ role: "button", name: "Keep", in: ${dialog} })`, `"Put in Attic", absent(${dialog})`],
        [null, `absent({ role: "listitem", name: "Gardening" })`],
        [
          `scroll("down", { until: "Gardening" }), click({ role: "row", name: "Gardening" })`,
          `{ role: "row", name: "Gardening", selected: true }`,
        ],
      ),
  );

  expectStatus(await ws.run(["journey.ts", "--strict"]), "passed", 0);
});

test("in GTK 4, a page that has been left does not show, and a popover's items are where they are drawn", async () => {
  const ws = new Workspace();
  ws.write(
    "app.py",
    `#!/usr/bin/python3
import gi
gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk
Gtk.init()
pages = Gtk.Notebook(vexpand=True)
for title, is_on in [("Home", True), ("Work", False)]:
    pages.append_page(Gtk.CheckButton(label="Send reminders", active=is_on), Gtk.Label(label=title))
more = Gtk.MenuButton(label="More", halign="end", popover=Gtk.Popover(child=Gtk.CheckButton(label="Play a sound")))
box = Gtk.Box(orientation="vertical")
box.append(more)
box.append(pages)
Gtk.Window(title="Probe", child=box, default_width=400, default_height=240).present()
GLib.MainLoop().run()`,
    0o755,
  );
  ws.journey(
    APP +
      stepsOf(
        [null, CHECKED],
        [`click({ role: "tab", name: "Work" })`, `{ role: "checkbox", checked: false, count: 1 }, absent(${CHECKED})`],
        [
          `click("More"), setChecked("Play a sound", true)`,
          `{ role: "checkbox", name: "Play a sound", checked: true }`,
        ],
      ).replaceAll("tries: 1", "tries: 1, settleMs: 10000"),
  );

  expectStatus(await ws.run(["journey.ts", "--strict"]), "passed", 0);
});

test("a Swing menu's items are where they are drawn, inside its window and outside it", async () => {
  const ws = new Workspace();
  ws.write(
    "Menus.java",
    `import javax.swing.*;
public class Menus {
  public static void main(String[] args) {
    JFrame frame = new JFrame("Probe");
    JLabel label = new JLabel("Ready");
    JMenu file = new JMenu("File"), recent = new JMenu("Recent");
    for (String name : "Open Save".split(" ")) file.add(name).addActionListener(e -> label.setText("Chose " + name));
    for (String name : "Apples Pears".split(" ")) recent.add(name).addActionListener(e -> label.setText("Chose " + name));
    file.add(recent);
    frame.setJMenuBar(new JMenuBar());
    frame.getJMenuBar().add(file);
    frame.add(label);
    frame.setSize(120, 125);
    frame.setVisible(true);
  }
}`,
  );
  const items = (...names) => names.map((name) => `click({ role: "menuitem", name: "${name}" })`).join();
  ws.journey(
    APP.replace(`"./app.py"`, `"/usr/bin/java", "Menus.java"`) +
      stepsOf(
        [items("File", "Save"), `"Chose Save"`, "settleMs: 10000"],
        [items("File", "Recent", "Pears"), `"Chose Pears"`, "settleMs: 10000"],
      ),
  );

  expectStatus(await ws.run(["journey.ts", "--strict"]), "passed", 0);
});

test("a widget that changes with no pixel is seen to, whether or not the last cue was about it", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `${TICK}
icon = Gtk.Button.new_from_icon_name("go-next", 1)
icon.get_accessible().set_name("Next page")
box.add(icon)
on("<F5>", lambda: (tick.set_active(True), icon.get_accessible().set_name("Last page")))
on("<F6>", lambda: (say("Moved on"), icon.get_accessible().set_name("First page")))`,
  );
  const last = `{ role: "button", name: "Last page" }`;
  ws.journey(
    APP + stepsOf([`press("F5")`, CHECKED], [null, last], [`press("F6")`, `"Moved on", ${last}`, "settleMs: 600"]),
  );

  expect((await ws.run()).halt).toMatchObject({ step: 3, detail: expect.stringContaining("First page") });
});

test("keys and buttons are held, and the tray, notifications, the clipboard, the bus and the home are the run's", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `from gi.repository import Gio
down = {}
root.connect("key-press-event", lambda _, event: down.setdefault(event.keyval, event.time) and None)
root.connect("key-release-event", lambda _, event: event.keyval == 32 and say("Held long" if event.time - down[32] > 400 else "Too short"))
pad = Gtk.EventBox(child=Gtk.Label(label="Touch pad"))
pad.connect("button-press-event", lambda _, event: down.update(at=event.time) or say(f"Button {event.button} with {event.state.first_value_nick}"))
pad.connect("motion-notify-event", lambda _, event: "at" in down and say("Lifted" if event.time - down.pop("at") > 300 else "Slid"))
box.add(pad)
def notify():
    Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        *["org.freedesktop.Notifications", "/org/freedesktop/Notifications"], "org.freedesktop.Notifications", "Notify",
        GLib.Variant("(susssasa{sv}i)", ("probe", 0, "", "Export finished", "Three files", [], {}, -1)), None, 0, 3000, None)
    Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).set_text("Blue mug", -1)
    open("exported", "w").close()
icon = Gtk.StatusIcon.new_from_icon_name("dialog-information")
icon.connect("activate", lambda _: notify())`,
  );
  const names = `["sh", "-c", 'test -f ~/exported && dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames']`;
  ws.journey(
    APP.replace("})", `, cwd: "~" })`) +
      stepsOf(
        [`holdKey("space", 600)`, `"Held long"`],
        [`drag("Touch pad", "Held long", { holdMs: 500 })`, `"Lifted"`],
        [
          `click("Touch pad", { modifiers: ["ctrl"], button: "middle" })`,
          `"Button 2 with control-mask", { tray: true }`,
        ],
        [
          `click({ tray: true })`,
          `{ notification: "Export finished" }, { clipboard: "Blue mug", exact: true }`,
          `check: checkCommand({ command: ${names}, contains: "org.freedesktop.Notifications" })`,
        ],
        [`press("F5")`, `{ notification: "Export finished" }`, "settleMs: 300"],
      ),
  );
  const { halt } = await ws.run(["journey.ts", "--strict"]);

  expect(halt).toMatchObject({ step: 5, detail: expect.stringContaining("The app sent none.") });
});

test("a picture is found at another scale, and not in another icon", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `root.set_default_size(300, 200)
icons = Gtk.Box()
for name in ["edit-redo", "edit-undo", "go-previous"]:
    button = Gtk.Button.new_from_icon_name(name + "-symbolic", Gtk.IconSize.BUTTON)
    button.connect("clicked", lambda _, name=name: say("Pressed " + name))
    if name != os.environ.get("LACKS"):
        icons.add(button)
box.add(icons)`,
  );
  ws.journey(APP + stepsOf([null, `{ role: "button", name: /undo/i }`]));
  const { box, shot } = await ws.run().then(({ all }) => ({ ...all("verify")[0], ...all("verify")[0].cues[0] }));
  const cut = { left: box.x + 5, top: box.y + 5, width: box.width - 10, height: box.height - 10 };
  await sharp(path.join(ws.path("runs"), shot))
    .extract(cut)
    .toFile(ws.path("undo.png"));
  ws.journey(APP + stepsOf([`click({ image: "undo.png" })`, `"Pressed edit-undo", { image: "undo.png" }`]));
  const runWith = (env) => ws.run(["journey.ts"], { env: { GDK_SCALE: "2", ...env } });

  expectStatus(await runWith({}), "passed", 0);
  expect((await runWith({ LACKS: "edit-undo" })).halt.reason).toBe("target-not-found");
});

test("in Qt 5, a widget is clicked where it is drawn at a scale that is no round number", async () => {
  const ws = new Workspace();
  ws.write(
    "app.py",
    `#!/usr/bin/python3
from PyQt5.QtWidgets import QApplication, QCheckBox, QWidget
app = QApplication([])
root = QWidget()
root.setWindowTitle("Probe")
root.resize(900, 600)
QCheckBox("Wrap", root).move(10, 10)
root.show()
app.exec()
`,
    0o755,
  );
  const wrap = `role: "checkbox", name: "Wrap"`;
  ws.journey(APP + stepsOf([`click({ ${wrap} })`, `{ ${wrap}, checked: true }`]));

  expectStatus(await ws.run(["journey.ts", "--strict"], { env: { QT_SCALE_FACTOR: "1.15" } }), "passed", 0);
});

test("in Qt, a widget that is scrolled out of its pane does not show through what is under the pane", async () => {
  const ws = new Workspace();
  ws.write(
    "app.py",
    `#!/usr/bin/python3
from PyQt5.QtWidgets import QApplication, QCheckBox, QScrollArea, QSlider, QWidget
app = QApplication([])
root, page = QWidget(), QWidget()
root.setWindowTitle("Probe")
root.resize(300, 300)
page.resize(250, 600)
QCheckBox("First", page).move(10, 10)
QCheckBox("Wrap", page).move(10, 240)
pane = QScrollArea(root)
pane.setWidget(page)
pane.resize(300, 200)
QSlider(1, root).setGeometry(10, 240, 200, 24)
root.show()
app.exec()
`,
    0o755,
  );
  const wrap = `role: "checkbox", name: "Wrap"`;
  ws.journey(
    APP +
      stepsOf(
        [null, `{ role: "checkbox", name: "First" }, absent({ ${wrap} })`],
        [`scroll("down", { until: "Wrap" }), click({ ${wrap} })`, `{ ${wrap}, checked: true }`],
      ),
  );

  expectStatus(await ws.run(["journey.ts", "--strict"]), "passed", 0);
});
