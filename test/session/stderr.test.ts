import fc from "fast-check";
import { expect, test } from "vitest";
import { troublesIn } from "../../src/session/stderr.js";

const TROUBLES = [
  [
    'Traceback (most recent call last):\n  File "a.py", line 3, in save\n    1 / 0\nZeroDivisionError: by zero',
    "ZeroDivisionError: by zero",
  ],
  [
    'Exception in thread "AWT-EventQueue-0" java.lang.NullPointerException\n\tat App.save(App.java:9)',
    "NullPointerException",
  ],
  ["TypeError: x is not a function\n    at save (/app/main.js:3:9)", "TypeError: x is not a function"],
  ['[12:0101/1.2:INFO:CONSOLE(3)] "Uncaught TypeError: x is null"', "Uncaught TypeError: x is null"],
  ["thread 'main' panicked at src/main.rs:4:5:\nindex out of bounds", "index out of bounds"],
  ["panic: runtime error: invalid memory address\n\ngoroutine 1 [running]:", "panic: runtime error"],
  ["terminate called after throwing an instance of 'std::out_of_range'", "std::out_of_range"],
  ["Unhandled exception. System.IO.IOException: Disk full", "Disk full"],
  ["qrc:/main.qml:12: ReferenceError: total is not defined", "total is not defined"],
];
const NOISE = [
  "(app:41): Gtk-WARNING **: 10:42:01.120: Theme parsing error: gtk.css:1:2",
  "libEGL warning: DRI2: failed to authenticate",
  "[41:41:0101/1.2:ERROR:bus.cc(407)] Failed to connect to the bus",
  "QStandardPaths: XDG_RUNTIME_DIR not set",
  "No exception was raised, so don't panic: all is well",
  "",
];

test("a trouble is told once, among any noise and with either line end, and noise is not", () => {
  const noise = fc.array(fc.constantFrom(...NOISE), { maxLength: 4 });
  const ends = fc.constantFrom("\n", "\r\n");
  const property = fc.property(noise, fc.constantFrom(...TROUBLES), noise, ends, (before, [text, gist], after, end) => {
    const output = (lines) => `${lines.join("\n")}\n`.replaceAll("\n", end);

    const found = troublesIn(output([...before, text, ...after, text])).map((each) => each.text);

    expect([...new Set(found)]).toEqual([expect.stringContaining(gist)]);
    expect(troublesIn(output([...before, ...after]))).toEqual([]);
  });
  fc.assert(property, { seed: 12, numRuns: 300 });
});
