// These share one test file, and so one OCR reader: starting that takes longer than most of them do.
import "./structure.js";
import "./widgets.js";
