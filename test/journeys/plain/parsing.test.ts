// These share one test file: loading the parsers takes longer than most of them do.
import "./as-saved.js";
import "./gherkin.js";
import "./markdown.js";
import "./vocabulary.js";
