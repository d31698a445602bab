"""Draws one window of the corpus with Qt, and prints the texts that its widgets show."""
import json
import re
import sys

from PyQt5 import QtCore, QtGui, QtWidgets as W

SPEC = json.loads(sys.argv[1])


def box(children, layout=W.QHBoxLayout, margin=0):
    made = W.QWidget()
    inner = layout(made)
    inner.setContentsMargins(margin, margin, margin, margin)
    for child in children:
        inner.addWidget(child)
    inner.addStretch()
    return made


def menus(names):
    bar = W.QMenuBar()
    for name in names:
        bar.addMenu(f"&{name}")
    return bar


def form(spec):
    fields = [W.QLineEdit(spec["value"]), W.QLineEdit(placeholderText=spec["hint"])]
    for field in fields:
        field.setMinimumWidth(SPEC["px"] * 17)
    QtCore.QTimer.singleShot(100, lambda: (fields[0].setFocus(), fields[0].end(False)))
    return box([box([W.QLabel(label), field]) for label, field in zip(spec["labels"], fields)], W.QVBoxLayout)


def table(spec):
    view = W.QTableWidget(len(spec["rows"]), 3)
    view.setHorizontalHeaderLabels(spec["head"])
    view.verticalHeader().hide()
    for y, row in enumerate(spec["rows"]):
        for x, text in enumerate(row):
            view.setItem(y, x, W.QTableWidgetItem(text))
    view.resizeColumnsToContents()
    view.resizeRowsToContents()
    view.selectRow(spec["selected"])
    view.setFixedSize(view.horizontalHeader().length() + 20, view.verticalHeader().length() + SPEC["px"] * 2 + 16)
    return view


def notes(spec):
    icon = W.QLabel()
    icon.setPixmap(icon.style().standardIcon(W.QStyle.SP_DirIcon).pixmap(16))
    link = W.QLabel(f'<a href="about:blank">{spec["link"]}</a>', indent=20)
    return box([
        box([icon, W.QLabel(spec["icon"]), link]),
        W.QCheckBox(spec["check"], checked=True),
        W.QLabel(spec["path"], styleSheet="color: #888"),
        W.QLabel(spec["prose"], wordWrap=True),
    ], W.QVBoxLayout)


BLOCKS = {
    "menus": menus, "form": form, "table": table, "notes": notes,
    "buttons": lambda names: box([W.QPushButton(f"&{name}") for name in names]),
    "heading": lambda text: W.QLabel(f"<b>{text}</b>"),
    "toast": lambda text: box([W.QLabel(text, styleSheet=f"background: {SPEC['accent']}; color: white; padding: 5px")]),
}


def texts(widget):
    if isinstance(widget, W.QMenuBar):
        return [action.text() for action in widget.actions()]
    if isinstance(widget, W.QTableWidget):
        columns = range(widget.columnCount())
        cells = [widget.item(y, x) for y in range(widget.rowCount()) for x in columns]
        return [item.text() for item in [widget.horizontalHeaderItem(x) for x in columns] + cells]
    if isinstance(widget, W.QLineEdit):
        return [widget.text() or widget.placeholderText()]
    return [widget.text()] if isinstance(widget, (W.QLabel, W.QPushButton, W.QCheckBox)) else []


def report(window):
    shown = [text for child in window.findChildren(W.QWidget) if child.isVisible() for text in texts(child) if text]
    print("TRUTH", json.dumps([window.windowTitle(), *(re.sub("<.*?>|&", "", text) for text in shown)]), flush=True)


def main():
    app = W.QApplication([])
    app.setStyle("Fusion")
    app.setCursorFlashTime(0)
    font = QtGui.QFont(SPEC["font"])
    font.setPixelSize(SPEC["px"])
    app.setFont(font)
    if SPEC["dark"]:
        palette = QtGui.QPalette(QtGui.QColor("#353535"))
        palette.setColor(palette.Link, QtGui.QColor("#6ab0f3"))
        palette.setColor(palette.PlaceholderText, QtGui.QColor("#8a8a8a"))
        app.setPalette(palette)
    window = box([BLOCKS[name](SPEC[name]) for name in SPEC["order"]], W.QVBoxLayout, margin=8)
    window.setWindowTitle(SPEC["title"])
    window.resize(window.sizeHint() + QtCore.QSize(0, SPEC["px"] * 3))
    window.show()
    QtCore.QTimer.singleShot(400, lambda: report(window))
    app.exec_()


main()
