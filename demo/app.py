#!/usr/bin/python3
"""Stockroom, a small GTK 3 app for cuestep to drive. See README.md beside this file."""

from pathlib import Path

import gi

import switches


def main():
    switches.parse()
    gi.require_version("Gtk", "3.0")
    gi.require_version("Gdk", "3.0")
    from gi.repository import Gdk, Gtk

    from window import MainWindow

    Gtk.Settings.get_default().props.gtk_application_prefer_dark_theme = True
    style = Gtk.CssProvider()
    style.load_from_data(Path(__file__).with_name("style.css").read_bytes())
    Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), style, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)

    window = MainWindow()
    window.connect("destroy", Gtk.main_quit)
    window.show()
    Gtk.main()


if __name__ == "__main__":
    main()
