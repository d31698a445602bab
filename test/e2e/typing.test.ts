import { expect, test } from "vitest";
import { APP, gtkApp, tkApp } from "../support/apps.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const TEXT = [
  "--help -n ÉÀÇÜÑØÅ éàçüñøå ßẞ İı ŁŻ",
  "Привет, ЖЁЛТЫЙ мир! Ελληνικά Ω שלום مرحبا 日本語のテキスト 한국어",
  "😀 👩‍💻 🇫🇷 e\u0301 € “quoted” — …\ttabbed",
  ASCII,
  "",
].join("\n");

const EDITORS = {
  tk: (ws, more = "") =>
    tkApp(
      ws,
      `text = tk.Text(root, height=8)
text.pack()
text.focus_set()
${more}
on("<F5>", lambda: (record("typed", text.get("1.0", "end-1c")), say("Job finished")))`,
    ),
  gtk: (ws) =>
    gtkApp(
      ws,
      `view = Gtk.TextView(wrap_mode=Gtk.WrapMode.CHAR)
box.add(view)
on("<F5>", lambda: (record("typed", view.get_buffer().props.text), say("Job finished")))`,
    ),
};

async function expectTyped(ws, text, env = {}) {
  const actions = `typeText(${JSON.stringify(text.replaceAll("$", "$$$$"))}), press("F5")`;
  ws.journey(`${APP} export const STEPS = [Step({ goal: "Type.", cands: act("type", ${actions}), done: "Done.",
    cues: ["Job finished"], tries: 1, settleMs: 20000 })];`);
  expectStatus(await ws.run(undefined, { env }), "passed", 0);
  expect(ws.read("typed")).toBe(text);
}

test.each([
  ["tk", "C.UTF-8"],
  ["tk", "C"],
  ["tk", "xx_XX.UTF-8"],
  ["gtk", "C.UTF-8"],
  ["gtk", "POSIX"],
])("any text arrives exactly in %s under LC_ALL=%s", async (toolkit, locale) => {
  const ws = new Workspace();
  EDITORS[toolkit](ws);
  await expectTyped(ws, TEXT.repeat(4), { LC_ALL: locale });
});

test("text arrives exactly in an app that is slow to take each key", async () => {
  const ws = new Workspace();
  EDITORS.tk(ws, `text.bind("<Key>", lambda event: time.sleep(0.02))`);
  await expectTyped(ws, "абвгдежзийклмнопрстуфхцчшщъыьэюяАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩ");
});

test("keys, clicks and focus reach the right window, and the pointer is parked", async () => {
  const ws = new Workspace();
  tkApp(
    ws,
    `def note(what):
    record("events", what + "\\n")
root.attributes("-fullscreen", True)
on("<Control-n>", lambda: note("ctrl+n"))
on("<Control-S>", lambda: note("ctrl+shift+s"))
on("<Control-plus>", lambda: note("ctrl+plus"))
root.bind("<Button-1>", lambda event: note("click %d,%d" % (event.x_root, event.y_root)))
def dialog():
    top = tk.Toplevel(root)
    top.title("Question")
    top.transient(root)
    tk.Label(top, text="Are you sure").pack(padx=60, pady=40)
    top.bind("<Return>", lambda event: (note("dialog at %d,%d" % root.winfo_pointerxy()), top.destroy(), say("Job finished")))
    top.after(100, root.focus_force)
on("<F2>", dialog)
def palette():
    top = tk.Toplevel(root)
    top.title("Second")
    top.bind("<F4>", lambda event: (note("second"), top.destroy(), say("All over")))
on("<F3>", palette)`,
  );
  ws.journey(`${APP} export const STEPS = [
    Step({ goal: "Ask.", done: "Asked.", cues: ["Are you sure"],
      cands: act("ask", press("CTRL+N", "Ctrl+Shift+S", "ctrl++"), click({ x: 30, y: 400 }), press("f2"), wait(400)) }),
    Step({ goal: "Answer.", cands: act("yes", press("enter")), done: "Answered.", cues: ["Job finished"] }),
    Step({ goal: "Switch.", cands: act("other", press("F3"), focus(/^Sec/), press("F4")), done: "Over.", cues: ["All over"] }),
  ];`);

  expectStatus(await ws.run(["journey.ts", "--size", "800x600", "--strict"]), "passed", 0);
  expect(ws.read("events")).toBe("ctrl+n\nctrl+shift+s\nctrl+plus\nclick 30,400\ndialog at 799,599\nsecond\n");
});

test("GTK's Save dialog takes a name and its Enter", async () => {
  const ws = new Workspace();
  gtkApp(
    ws,
    `def save():
    chooser = Gtk.FileChooserDialog(title="Pick a file", parent=root, action=Gtk.FileChooserAction.SAVE)
    chooser.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "Store", Gtk.ResponseType.OK)
    chooser.set_default_response(Gtk.ResponseType.OK)
    chooser.set_current_folder(os.environ["HOME"])
    if chooser.run() == Gtk.ResponseType.OK:
        record("chosen", os.path.basename(chooser.get_filename()))
        say("Job finished")
    chooser.destroy()
on("<F5>", save)`,
  );
  ws.journey(`${APP} export const STEPS = [
    Step({ goal: "Open.", cands: act("open", press("F5")), done: "Open.", cues: ["Cancel"], settleMs: 10000 }),
    Step({ goal: "Save.", cands: act("save", typeText("notes.txt\\n")), done: "Saved.", cues: ["Job finished"] }),
  ];`);

  expectStatus(await ws.run(["journey.ts", "--strict"]), "passed", 0);
  expect(ws.read("chosen")).toBe("notes.txt");
});
