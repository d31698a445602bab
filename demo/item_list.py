"""The list of items, newest first."""

from gi.repository import Gtk

import store
import switches
from widgets import button, label


class ItemList(Gtk.Box):
    def __init__(self, on_add):
        super().__init__(orientation=Gtk.Orientation.VERTICAL, spacing=12, margin=20)
        top = Gtk.Box()
        top.pack_start(label("All items", "heading"), True, True, 0)
        top.add(button("Add (Ctrl+N)", on_add))
        self.add(top)

        self.rows = Gtk.ListStore(str, str, str, str)
        self.table = Gtk.TreeView(model=self.rows, enable_search=False)
        self.table.get_selection().set_mode(Gtk.SelectionMode.NONE)
        for index, title in enumerate(["Name", "Shelf", "Quantity", "Price"]):
            column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(xpad=8, ypad=6), text=index)
            column.set_expand(True)
            self.table.append_column(column)
        scroller = Gtk.ScrolledWindow(vexpand=True)
        scroller.add(self.table)
        self.add(scroller)

        self.status = label("", "hint")
        self.add(self.status)
        for item in reversed(store.load()):
            self.prepend(item)

    def prepend(self, item):
        price = float(item["price"])
        if switches.bug == "wrong-price":
            price = round(price)
        self.rows.prepend([item["name"], item["shelf"], item["quantity"], f"{price:.2f}"])

    def enter(self):
        self.table.grab_focus()
