"""Switches that implant a bug, or make the app slow."""

import argparse
import os

BUGS = (
    "sign-in-refused",
    "form-never-opens",
    "toast-covers-item",
    "save-stores-nothing",
    "wrong-price",
    "late-error",
    "crash-on-save",
)

bug = None
save_delay_ms = 0


def parse():
    global bug, save_delay_ms
    parser = argparse.ArgumentParser(description="Stockroom, the cuestep demo app")
    parser.add_argument("--bug", default=os.environ.get("DEMO_BUG"), help="or DEMO_BUG: " + ", ".join(BUGS))
    parser.add_argument(
        "--save-delay",
        type=int,
        metavar="MS",
        default=os.environ.get("DEMO_SAVE_DELAY") or 0,
        help="or DEMO_SAVE_DELAY: how long a save takes",
    )
    args = parser.parse_args()
    if args.bug and args.bug not in BUGS:
        parser.error(f"there is no bug {args.bug!r}; the bugs are {', '.join(BUGS)}")
    bug, save_delay_ms = args.bug, args.save_delay
