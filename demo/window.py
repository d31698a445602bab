"""The window, and the way from page to page."""

from gi.repository import Gdk, GLib, Gtk

import store
import switches
from item_form import ItemForm
from item_list import ItemList
from sign_in import SignIn
from toast import Toast


class MainWindow(Gtk.Window):
    def __init__(self):
        super().__init__(title="Stockroom", default_width=760, default_height=520)
        self.sign_in = SignIn(self.signed_in)
        self.items = ItemList(self.open_form)
        self.form = ItemForm(self.save, lambda: self.go(self.items))
        self.toast = Toast()
        self.pages = Gtk.Stack()
        for page in (self.sign_in, self.items, self.form):
            self.pages.add(page)
        overlay = Gtk.Overlay()
        overlay.add(self.pages)
        overlay.add_overlay(self.toast)
        overlay.show_all()
        self.add(overlay)
        self.connect("key-press-event", self.on_key)
        self.go(self.sign_in)

    def go(self, page):
        self.pages.set_visible_child(page)
        page.enter()

    def on_key(self, _, event):
        page = self.pages.get_visible_child()
        if page is self.items and event.keyval == Gdk.KEY_n and event.state & Gdk.ModifierType.CONTROL_MASK:
            self.open_form()
        elif page is self.form and event.keyval == Gdk.KEY_Escape:
            self.go(self.items)
        else:
            return Gdk.EVENT_PROPAGATE
        return Gdk.EVENT_STOP

    def signed_in(self, user):
        self.items.status.set_text(f"Signed in as {user}")
        self.go(self.items)

    def open_form(self):
        if switches.bug != "form-never-opens":
            self.go(self.form)

    def save(self, item):
        GLib.timeout_add(switches.save_delay_ms, self.finish_save, item)

    def finish_save(self, item):
        store.add(item)
        self.items.prepend(item)
        self.go(self.items)
        self.toast.say("Item saved")
        if switches.bug == "late-error":
            GLib.timeout_add(400, self.items.status.set_text, "Error: the sync failed")
