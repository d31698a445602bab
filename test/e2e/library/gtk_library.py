"""The Library app in GTK. The argument is 3 or 4."""

import sys

import gi

import shelf

IS_4 = sys.argv[1] == "4"
gi.require_version("Gtk", sys.argv[1] + ".0")
from gi.repository import GLib, Gtk  # noqa: E402


def box(orientation, *children):
    made = Gtk.Box(orientation=orientation, spacing=10)
    for child in children:
        (made.append if IS_4 else made.add)(child)
    return made


def labelled(text, widget):
    return box("horizontal", Gtk.Label(label=text, mnemonic_widget=widget, width_chars=6, xalign=0), widget)


class TreeTable:
    def __init__(self, on_select):
        self.store = Gtk.ListStore(str, str)
        self.widget = Gtk.TreeView(model=self.store, height_request=170)
        for at, title in enumerate(["Title", "Price"]):
            column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=at)
            column.set_min_width(150)
            self.widget.append_column(column)
        self.widget.get_selection().connect("changed", lambda _: on_select())

    def show(self, books):
        self.store.clear()
        for book in books:
            self.store.append(book)

    def selected(self):
        rows = self.widget.get_selection().get_selected_rows()[1]
        return rows[0][0] if rows else None

    def select(self, index):
        self.widget.get_selection().select_path(index)


class ListTable:
    """GTK 4 tells nothing of a GtkTreeView's rows."""

    def __init__(self, on_select):
        self.widget = Gtk.ListBox(height_request=170)
        self.widget.connect("row-selected", lambda *_: on_select())

    def show(self, books):
        while self.widget.get_row_at_index(0):
            self.widget.remove(self.widget.get_row_at_index(0))
        for book in books:
            self.widget.append(box("horizontal", *(Gtk.Label(label=text, width_chars=18, xalign=0) for text in book)))

    def selected(self):
        row = self.widget.get_selected_row()
        return row.get_index() if row else None

    def select(self, index):
        self.widget.select_row(self.widget.get_row_at_index(index))


class Library:
    def __init__(self):
        self.books = list(shelf.BOOKS)
        self.name = Gtk.Entry()
        self.days = Gtk.SpinButton.new_with_range(1, 60, 1)
        self.days.set_value(shelf.DAYS)
        pin = Gtk.Entry(visibility=False, text="open-sesame")
        shelves = Gtk.ComboBoxText()
        for each in shelf.SHELVES:
            shelves.append_text(each)
        shelves.set_active(0)
        reminders = Gtk.CheckButton(label="Send reminders")
        reminders.connect("toggled", lambda button: shelf.BUG == "tick" and button.set_active(False))
        state = Gtk.Label(label="Reminders are off", xalign=0)
        reminders.connect("toggled", lambda it: state.set_text("Reminders are " + ("on" if it.get_active() else "off")))
        sort = Gtk.Button(child=Gtk.Image(icon_name="view-sort-ascending-symbolic"), tooltip_text="Sort by title")
        sort.connect("clicked", lambda _: self.show(shelf.in_order(self.books)))
        add = Gtk.Button(label="Add")
        add.connect("clicked", self.add)
        self.give_back = Gtk.Button(label="Return book", sensitive=shelf.may_return(False))
        self.give_back.connect("clicked", self.remove)
        self.table = (ListTable if IS_4 else TreeTable)(self.on_select)
        self.table.show(self.books)
        buttons = Gtk.Overlay(child=box("horizontal", add, sort, self.give_back))
        self.toast = Gtk.Button(label="Syncing your library", halign="start", margin_start=95, width_request=260)
        self.overlay = buttons
        fields = [labelled(*each) for each in [("Name", self.name), ("Days", self.days), ("Shelf", shelves)]]
        content = box("vertical", *fields, labelled("PIN", pin), reminders, self.table.widget, buttons, state)
        content.set_properties(margin_top=12, margin_bottom=12, margin_start=12, margin_end=12)
        self.window = Gtk.Window(title="Library", child=content, default_width=460)
        self.window.present() if IS_4 else self.window.show_all()

    def show(self, books):
        self.books = books
        self.table.show(books)

    def add(self, _):
        self.show(shelf.with_added(self.books, self.name.get_text()))
        self.name.set_text("")
        (self.days if shelf.BUG == "focus" else self.name).grab_focus()

    def remove(self, _):
        self.show([book for at, book in enumerate(self.books) if at != self.table.selected()])

    def on_select(self):
        selected = self.table.selected()
        self.give_back.set_sensitive(shelf.may_return(selected is not None))
        if shelf.BUG == "row" and selected:
            GLib.idle_add(self.table.select, 0)
        if shelf.BUG == "covered" and selected is not None and not self.toast.get_parent():
            self.overlay.add_overlay(self.toast)
            self.toast.show()


if IS_4:
    Gtk.init()
library = Library()
GLib.MainLoop().run()
