import { gtkApp } from "./apps.js";
import { TK } from "./conformance.js";

const PAINT = `style = Gtk.CssProvider()
root.get_style_context().add_provider(style, 800)
def paint(colour):
    style.load_from_data(("window { background: %s }" % colour).encode())`;

/** The conformance suite's apps in GTK 3, for a desktop that Tk does not run on. */
export const GTK = {
  ...TK,
  appOf: (ws, body) => ({ command: [gtkApp(ws, body)], window: "Probe" }),
  paint: `${PAINT}\npaint("#102030")\non("<F5>", lambda: paint("#c86432"))`,
  red: `${PAINT}\non("<F5>", lambda: paint("#ff0000"))`,
  late: `on("<F5>", lambda: GLib.timeout_add(200, say, "Job finished"))`,
  editor: `view = Gtk.TextView()
box.add(view)
text = view.get_buffer()
on("<F5>", lambda: record("typed", text.props.text))
root.connect("key-press-event", lambda _, event: event.keyval == Gdk.KEY_K and event.state & 5 == 5 and text.insert_at_cursor("chord"))`,
  pointer: `root.remove(box)
area = Gtk.DrawingArea(events=Gdk.EventMask.ALL_EVENTS_MASK & ~(Gdk.EventMask.SMOOTH_SCROLL_MASK | Gdk.EventMask.POINTER_MOTION_HINT_MASK))
root.add(area)
def note(name, event):
    record("pointer", f"{name} {int(event.x)} {int(event.y)},")
def pressed(_, event):
    coming = Gdk.event_peek()
    if event.type == Gdk.EventType._2BUTTON_PRESS:
        note("Double-1", event)
    elif not coming or coming.type != Gdk.EventType._2BUTTON_PRESS:
        note(f"Button-{event.button}", event)
area.connect("button-press-event", pressed)
area.connect("button-release-event", lambda _, event: event.button == 1 and note("ButtonRelease-1", event))
area.connect("scroll-event", lambda _, event: event.direction == Gdk.ScrollDirection.DOWN and note("Button-5", event))
area.connect("motion-notify-event", lambda _, event: record("moves", f"{int(event.x)} {int(event.y)},"))
area.connect("leave-notify-event", lambda *_: record("moves", "left,"))`,
  notes: `other = Gtk.Window(title="Notes")
other.show()
for each in root, other:
    each.connect("key-press-event", lambda window, event: record("keys", window.get_title() + event.string))`,
};
