"""Shows the page that the argument names, in WebKitGTK."""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2  # noqa: E402

view = WebKit2.WebView()
view.load_uri(sys.argv[1])
Gtk.Window(title="Library", child=view, default_width=520, default_height=520).show_all()
Gtk.main()
