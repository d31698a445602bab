import sys

from PyQt5 import QtWidgets as Qt

import model


def build(window, title):
    window.setWindowTitle(title)
    screen, fields, checks = model.SCREENS[title], [], {}
    page = Qt.QWidget()
    form = Qt.QFormLayout(page)
    status = Qt.QLabel()

    def press(part):
        said = model.press(part, [field.text() for field in fields])
        if said:
            status.setText(said)
        elif "turns" in part:
            build(window, part["turns"])
        elif "opens" in part:
            dialog = Qt.QDialog(window, modal=True, minimumWidth=400)
            Qt.QVBoxLayout(dialog)
            build(dialog, part["opens"])
            dialog.show()
        else:
            window.close()

    for name, items in screen.get("menus", {}).items():
        menu = window.menuBar().addMenu(name)
        for part in items:
            menu.addAction(part["button"], lambda part=part: press(part))
    for part in screen["parts"]:
        if "button" in part:
            button = Qt.QPushButton(part["button"], enabled="needs" not in part, maximumWidth=160)
            button.clicked.connect(lambda _, part=part: press(part))
            if "needs" in part:
                checks[part["needs"]].toggled.connect(button.setEnabled)
            form.addRow(button)
        elif "check" in part:
            checks[part["check"]] = Qt.QCheckBox(part["check"])
            form.addRow(checks[part["check"]])
        elif "field" in part:
            fields.append(Qt.QLineEdit())
            form.addRow(part["field"], fields[-1])
        else:
            label = Qt.QLabel(part["label"])
            if model.FAULTS.get(part["label"]) == "clipped":
                label.setFixedWidth(125)
            form.addRow(label)
    form.addRow(status)
    if "menus" in screen:
        return window.setCentralWidget(page)
    if window.layout().count():
        window.layout().takeAt(0).widget().deleteLater()
    window.layout().addWidget(page)


# PyQt would end the app at an exception.
sys.excepthook = lambda *error: sys.__excepthook__(*error)
app = Qt.QApplication([])
main = Qt.QMainWindow(minimumWidth=520)
build(main, model.FIRST)
main.show()
app.exec()
