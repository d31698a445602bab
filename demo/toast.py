"""A message that floats over the page for a while."""

from gi.repository import GLib, Gtk

import switches

SHOWN_MS = 8000


class Toast(Gtk.Label):
    def __init__(self):
        super().__init__(no_show_all=True, name="toast")
        self.timer = None
        if switches.bug == "toast-covers-item":
            self.set_properties(valign=Gtk.Align.START, margin_top=84, margin_start=20, margin_end=20)
        else:
            self.set_properties(valign=Gtk.Align.END, halign=Gtk.Align.CENTER, margin_bottom=56)

    def say(self, text):
        self.set_text(text)
        self.show()
        if self.timer:
            GLib.source_remove(self.timer)
        self.timer = GLib.timeout_add(SHOWN_MS, self.expire)

    def expire(self):
        self.timer = None
        self.hide()
