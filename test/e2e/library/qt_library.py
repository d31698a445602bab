"""The Library app in Qt. The argument is 5 or 6."""

import importlib
import sys

import shelf

Qt = importlib.import_module(f"PyQt{sys.argv[1]}.QtWidgets")


class Library(Qt.QWidget):
    def __init__(self):
        super().__init__(windowTitle="Library")
        self.name = Qt.QLineEdit()
        self.days = Qt.QSpinBox(value=shelf.DAYS)
        shelves = Qt.QComboBox()
        shelves.addItems(shelf.SHELVES)
        reminders = Qt.QCheckBox("Send reminders")
        reminders.clicked.connect(lambda: shelf.BUG == "tick" and reminders.setChecked(False))
        self.table = Qt.QTableWidget(0, 2, selectionBehavior=Qt.QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setHorizontalHeaderLabels(["Title", "Price"])
        self.table.verticalHeader().hide()
        self.table.itemSelectionChanged.connect(self.on_select)
        self.table.clicked.connect(lambda: shelf.BUG == "row" and self.table.selectRow(0))
        sort = Qt.QToolButton(icon=self.style().standardIcon(Qt.QStyle.StandardPixmap.SP_ArrowDown))
        sort.setAccessibleName("Sort by title")
        sort.clicked.connect(lambda: self.list(shelf.in_order(self.books)))
        self.give_back = Qt.QPushButton("Return book", enabled=shelf.may_return(False), clicked=self.remove)
        buttons = Qt.QHBoxLayout()
        for button in [Qt.QPushButton("Add", clicked=self.add), sort, self.give_back]:
            buttons.addWidget(button)
        form = Qt.QFormLayout(self)
        form.addRow("Name", self.name)
        form.addRow("Days", self.days)
        form.addRow("Shelf", shelves)
        form.addRow("PIN", Qt.QLineEdit("open-sesame", echoMode=Qt.QLineEdit.EchoMode.Password))
        for row in [reminders, self.table, buttons]:
            form.addRow(row)
        self.toast = Qt.QLabel("Syncing your library", self, visible=False)
        self.toast.setStyleSheet("background: #333; color: white; padding: 4px")
        self.list(list(shelf.BOOKS))
        self.resize(460, 400)

    def list(self, books):
        self.books = books
        self.table.clearSelection()
        self.table.setRowCount(len(books))
        for row, book in enumerate(books):
            for column, text in enumerate(book):
                self.table.setItem(row, column, Qt.QTableWidgetItem(text))

    def add(self):
        self.list(shelf.with_added(self.books, self.name.text()))
        self.name.clear()
        (self.days if shelf.BUG == "focus" else self.name).setFocus()

    def remove(self):
        self.list([book for at, book in enumerate(self.books) if at != self.table.currentRow()])

    def on_select(self):
        has_selection = bool(self.table.selectedItems())
        self.give_back.setEnabled(shelf.may_return(has_selection))
        if shelf.BUG == "covered" and has_selection:
            self.toast.setGeometry(self.give_back.geometry().adjusted(-8, -4, 8, 4))
            self.toast.show()


app = Qt.QApplication(sys.argv[:1])
library = Library()
library.show()
app.exec()
