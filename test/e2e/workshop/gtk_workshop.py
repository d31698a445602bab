import gi

import model

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402


def label_for(text):
    label = Gtk.Label(label=text, xalign=0)
    if model.FAULTS.get(text) != "overlap":
        return label
    both = Gtk.Fixed()
    both.put(label, 0, 0)
    both.put(Gtk.Label(label="Updated this morning"), 70, 2)
    return both


def build(window, title):
    window.set_title(title)
    if window.get_child():
        window.get_child().destroy()
    screen, fields, checks = model.SCREENS[title], [], {}
    outer, column = Gtk.Box(orientation="vertical"), Gtk.Box(orientation="vertical", spacing=10, margin=20)
    status = Gtk.Label(xalign=0)

    def press(_, part):
        said = model.press(part, [field.get_text() for field in fields])
        if said:
            status.set_text(said)
        elif "turns" in part:
            build(window, part["turns"])
        elif "opens" in part:
            build(Gtk.Window(transient_for=window, modal=True, default_width=400), part["opens"])
        else:
            window.destroy()

    bar = Gtk.MenuBar()
    for name, items in screen.get("menus", {}).items():
        menu = Gtk.Menu()
        for part in items:
            item = Gtk.MenuItem(label=part["button"])
            item.connect("activate", press, part)
            menu.append(item)
        bar.append(Gtk.MenuItem(label=name, submenu=menu))
    for part in screen["parts"]:
        row = Gtk.Box(spacing=10)
        if "button" in part:
            button = Gtk.Button(label=part["button"], sensitive="needs" not in part)
            button.connect("clicked", press, part)
            if "needs" in part:
                checks[part["needs"]].bind_property("active", button, "sensitive")
            row.add(button)
            if model.FAULTS.get(part["button"]) == "unnamed":
                row.add(Gtk.Button(child=Gtk.Arrow()))
        elif "check" in part:
            checks[part["check"]] = Gtk.CheckButton(label=part["check"])
            row.add(checks[part["check"]])
        elif "field" in part:
            fields.append(Gtk.Entry())
            row.add(Gtk.Label(label=part["field"], mnemonic_widget=fields[-1]))
            row.add(fields[-1])
        else:
            row.add(label_for(part["label"]))
        column.add(row)
    column.add(status)
    for child in [bar, column] if "menus" in screen else [column]:
        outer.add(child)
    window.add(outer)
    window.show_all()


main = Gtk.Window(default_width=520)
main.connect("destroy", Gtk.main_quit)
build(main, model.FIRST)
Gtk.main()
