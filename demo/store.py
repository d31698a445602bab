"""The items, kept as JSON in the user's data folder."""

import json
import os
from pathlib import Path

import switches

FILE = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "stockroom", "items.json")

FIRST_ITEMS = [
    {"name": "Green teapot", "shelf": "Kitchen", "quantity": "4", "price": "24.00"},
    {"name": "Linen napkin", "shelf": "Dining", "quantity": "30", "price": "3.75"},
    {"name": "Desk lamp", "shelf": "Office", "quantity": "7", "price": "41.90"},
]


def load():
    return json.loads(FILE.read_text("utf-8")) if FILE.exists() else list(FIRST_ITEMS)


def add(item):
    if switches.bug == "crash-on-save":
        os.write(2, b"stockroom: fatal: the item store is locked\n")
        os._exit(70)
    if switches.bug == "save-stores-nothing":
        return
    FILE.parent.mkdir(parents=True, exist_ok=True)
    draft = FILE.with_suffix(".tmp")
    draft.write_text(json.dumps([item, *load()], ensure_ascii=False, indent=2), "utf-8")
    draft.replace(FILE)
