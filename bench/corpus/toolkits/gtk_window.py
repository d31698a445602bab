"""Draws one window of the corpus with GTK 3 or 4, and prints the texts that its widgets show."""
import json
import sys

import gi

SPEC = json.loads(sys.argv[1])
GTK4 = SPEC["toolkit"] == "gtk4"
gi.require_version("Gtk", "4.0" if GTK4 else "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

CSS = """
* {{ font-family: "{font}"; font-size: {px}px; }}
.heading {{ font-weight: bold; }}
.toast {{ background: {accent}; color: white; border-radius: 6px; padding: 6px 14px; }}
"""


def box(children, vertical=False, spacing=8):
    made = Gtk.Box(orientation=Gtk.Orientation(int(vertical)), spacing=spacing)
    for child in children:
        (made.append if GTK4 else made.add)(child)
    return made


def styled(widget, name):
    widget.get_style_context().add_class(name)
    return widget


def menus(names):
    labels = [Gtk.Label(label=f"<u>{name[0]}</u>{name[1:]}", use_markup=True) for name in names]
    if GTK4:
        return box([Gtk.Button(child=label, has_frame=False) for label in labels], spacing=0)
    bar = Gtk.MenuBar()
    for label in labels:
        bar.add(Gtk.MenuItem(child=label))
    return bar


def form(spec):
    fields = [Gtk.Entry(text=spec["value"], width_chars=26), Gtk.Entry(placeholder_text=spec["hint"], width_chars=26)]
    GLib.timeout_add(100, lambda: (fields[0].grab_focus(), fields[0].set_position(-1)) and False)
    return box([box([Gtk.Label(label=label), field]) for label, field in zip(spec["labels"], fields)], vertical=True)


def table(spec):
    store = Gtk.ListStore(str, str, str)
    for row in spec["rows"]:
        store.append(row)
    view = Gtk.TreeView(model=store)
    for at, title in enumerate(spec["head"]):
        column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(xpad=8), text=at)
        column.set_expand(True)
        view.append_column(column)
    view.get_selection().select_path(Gtk.TreePath(spec["selected"]))
    return view


def notes(spec):
    return box([
        box([Gtk.Image(icon_name="folder"), Gtk.Label(label=spec["icon"]),
             Gtk.LinkButton(label=spec["link"], uri="about:blank")], spacing=5),
        Gtk.CheckButton(label=spec["check"], active=True),
        styled(Gtk.Label(label=spec["path"], xalign=0), "dim-label"),
        Gtk.Label(label=spec["prose"], wrap=True, max_width_chars=40, width_chars=40, xalign=0),
    ], vertical=True)


def buttons(names):
    styles = ["suggested-action", "destructive-action", "text-button"]
    return box([styled(Gtk.Button(label=name), style) for name, style in zip(names, styles)])


BLOCKS = {
    "menus": menus, "form": form, "table": table, "notes": notes, "buttons": buttons,
    "heading": lambda text: styled(Gtk.Label(label=text, xalign=0), "heading"),
    "toast": lambda text: styled(Gtk.Label(label=text, halign=Gtk.Align.CENTER), "toast"),
}


def texts(widget):
    if not widget.get_mapped():
        return []
    if isinstance(widget, Gtk.Label):
        return [widget.get_text()]
    if isinstance(widget, Gtk.Entry):
        return [widget.get_text() or widget.get_placeholder_text()]
    if isinstance(widget, Gtk.TreeView):
        cells = [cell for row in widget.get_model() for cell in row]
        return [column.get_title() for column in widget.get_columns()] + cells
    children = widget if GTK4 or isinstance(widget, Gtk.Container) else []
    return [text for child in children for text in texts(child)]


def main():
    content = box([BLOCKS[name](SPEC[name]) for name in SPEC["order"]], vertical=True)
    for side in ("top", "bottom", "start", "end"):
        content.set_property(f"margin-{side}", 8)
    window = Gtk.Window(title=SPEC["title"], child=content)
    window.get_settings().set_property("gtk-cursor-blink", False)
    style = Gtk.CssProvider()
    style.load_from_data(CSS.format(**SPEC).encode())
    if GTK4:
        Gtk.StyleContext.add_provider_for_display(window.get_display(), style, 800)
        window.present()
    else:
        Gtk.StyleContext.add_provider_for_screen(window.get_screen(), style, 800)
        window.show_all()
    GLib.timeout_add(400, lambda: print("TRUTH", json.dumps([window.get_title(), *texts(content)]), flush=True))
    GLib.MainLoop().run()


main()
