"""What the Python versions of the Library app share. BUG names one fault to implant."""

import os

BUG = os.environ.get("BUG", "")
SHELVES = ["Fiction", "History", "Science"]
BOOKS = [("Pear", "3.20"), ("Blue mug", "8.50"), ("Apple", "1.10")]
DAYS = 41 if BUG == "default" else 14


def in_order(books):
    return sorted(books, reverse=BUG == "sort")


def with_added(books, title):
    added = ("5.00", title) if BUG == "swapped" else (title, "5.00")
    return books + [added] * (2 if BUG == "doubled" else 1)


def may_return(has_selection):
    return BUG == "early" or (has_selection and BUG != "never")
