"""The New item form."""

import re

from widgets import Form, button


class ItemForm(Form):
    def __init__(self, on_save, on_cancel):
        buttons = [button("Cancel", on_cancel), button("Save", self.submit, True)]
        super().__init__("New item", ["Name", "Shelf", "Quantity", "Price"], self.submit, buttons)
        self.on_save = on_save

    def submit(self):
        item = self.values()
        if not item["name"].strip():
            self.message.set_text("Error: the name is empty")
        elif not re.fullmatch(r"[0-9]+", item["quantity"]):
            self.message.set_text("Error: the quantity is not a whole number")
        elif not re.fullmatch(r"[0-9]+(\.[0-9]{1,2})?", item["price"]):
            self.message.set_text("Error: the price is not an amount")
        else:
            self.on_save(item)
