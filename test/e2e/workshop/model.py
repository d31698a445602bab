"""The Workshop app, apart from its toolkit. FAULTS is a JSON object: for a button or a label, what goes wrong."""

import json
import os
import pathlib
import time

SCREENS = json.loads(pathlib.Path(__file__).with_name("screens.json").read_text())
FAULTS = json.loads(os.environ.get("FAULTS", "{}"))
FIRST = "Workshop"


def kind_of_input(values):
    if not any(values):
        return "empty"
    if any(len(value) > 100 for value in values):
        return "long"
    return "plain" if all(value.isascii() for value in values) else "accented"


def press(part, values):
    """Gives the message to show, if any."""
    name = part["button"]
    if part.get("isRisky") and "RISKY_LOG" in os.environ:
        with open(os.environ["RISKY_LOG"], "a") as log:
            print(name, file=log)
    fault = FAULTS.get(f"{name}/{kind_of_input(values)}" if part.get("isSubmit") else name)
    if fault == "crash":
        os.abort()
    if fault == "hang":
        time.sleep(600)
    if fault == "exception":
        raise KeyError(name)
    if fault == "bad-text":
        return part["says"] + " for {customer}"
    return "A title is needed" if part.get("isSubmit") and not values[0] else part.get("says")
