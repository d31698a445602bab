/** The APP export for an app written by `tkApp` or `gtkApp`. */
export const APP = `export const APP = App({ command: ["./app.py"], window: "Probe" });`;

const COMMON = `#!/usr/bin/python3
import os, sys, time
def record(name, text):
    with open(os.path.join(os.environ["WORKSPACE"], name), "a", encoding="utf-8") as file:
        file.write(text)
`;

/** A Tk window titled Probe, with a label that \`say\` sets, and whatever `body` adds. */
export function tkApp(workspace, body = "", name = "app.py") {
  const source = `${COMMON}import tkinter as tk
root = tk.Tk()
root.title("Probe")
root.geometry("700x360")
root.option_add("*Font", "{DejaVu Sans} 12")
label = tk.Label(root, text="Ready to go")
label.pack(pady=20)
def say(text):
    label.config(text=text)
def on(key, handler):
    root.bind(key, lambda event: handler())
${body}
root.mainloop()
`;
  return workspace.write(name, source, 0o755);
}

/** The same in GTK 3. Widgets go in `box`. */
export function gtkApp(workspace, body = "") {
  const source = `${COMMON}import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gdk, GLib
root = Gtk.Window(title="Probe", default_width=700, default_height=360)
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=20, margin=20)
root.add(box)
label = Gtk.Label(label="Ready to go")
box.add(label)
say = label.set_text
def on(key, handler):
    root.connect("key-press-event", lambda _, event: "<%s>" % Gdk.keyval_name(event.keyval) == key and (handler() or True))
${body}
root.show_all()
Gtk.main()
`;
  return workspace.write("app.py", source, 0o755);
}

/** One step that presses F5 and expects "Job finished". */
export function pressF5(more = "") {
  return `export const STEPS = [Step({ goal: "Do the job.", cands: act("go", press("F5")), done: "It is finished.", cues: ["Job finished"], ${more} })];`;
}

/** STEPS from rows of [actions, cues, more keys], each as source text. */
export function stepsOf(...rows) {
  const steps = rows.map(([actions, cues, more = ""]) => {
    const cands = actions ? `act("go", ${actions})` : "[]";
    return `Step({ goal: "Go on.", done: "Done.", tries: 1, cands: ${cands}, cues: [${cues}], ${more} })`;
  });
  return `export const STEPS = [\n${steps.join(",\n")}\n];`;
}

export const FINISHES = `on("<F5>", lambda: say("Job finished"))`;
