"""Pieces that the pages share."""

from gi.repository import Gtk


def label(text, style=None):
    widget = Gtk.Label(label=text, xalign=0)
    if style:
        widget.get_style_context().add_class(style)
    return widget


def button(text, on_click, primary=False):
    widget = Gtk.Button(label=text)
    widget.connect("clicked", lambda _: on_click())
    if primary:
        widget.get_style_context().add_class("suggested-action")
    return widget


class Form(Gtk.Grid):
    """A heading, labelled fields, a line for a message, and buttons. Enter goes on, and submits from the last field."""

    def __init__(self, heading, names, on_submit, buttons):
        super().__init__(row_spacing=10, column_spacing=16, halign=Gtk.Align.CENTER, valign=Gtk.Align.CENTER)
        self.attach(label(heading, "heading"), 0, 0, 2, 1)
        self.fields = {name.lower(): Gtk.Entry(width_chars=32) for name in names}
        entries = list(self.fields.values())
        for row, (name, entry, following) in enumerate(zip(names, entries, [*entries[1:], None]), start=1):
            self.attach(label(name), 0, row, 1, 1)
            self.attach(entry, 1, row, 1, 1)
            entry.connect("activate", lambda _, to=following: to.grab_focus() if to else on_submit())
        self.message = label("", "problem")
        self.attach(self.message, 0, len(names) + 1, 2, 1)
        row = Gtk.Box(spacing=12, halign=Gtk.Align.END)
        for each in buttons:
            row.add(each)
        self.attach(row, 0, len(names) + 2, 2, 1)

    def values(self):
        return {name: entry.get_text() for name, entry in self.fields.items()}

    def enter(self):
        for entry in self.fields.values():
            entry.set_text("")
        self.message.set_text("")
        next(iter(self.fields.values())).grab_focus()
