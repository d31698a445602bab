// These share one test file, and so one OCR reader: starting that takes longer than most of them do.
import "./heal.js";
import "./loop.js";
import "./record.js";
import "./retarget.js";
import "./targets.js";
import "./writing.js";
