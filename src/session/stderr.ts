import { EXCEPTION } from "../base/halt.js";
import { FAILED_REQUEST } from "../desktop/page.js";
import type { Stage } from "./stage.js";

/** Python ends a traceback with the exception, after the indented frames. */
const PYTHON = /^\W*Traceback \(most recent call last\):\n(?:[ \t].*\n)*(.*)/;
/** Java and JavaScript put the exception over its frames, and Tcl over the command that raised it. */
const OVER_FRAMES = /^(?!Caused by)(\S.*)\n[ \t]+(?:at \S.*[:(]|while executing)/;
/** Rust puts the message on the next line. */
const RUST = /^(thread '.*' .*panicked at .*:\d+:\n.*|thread '.*' .*panicked at .*)/;
const ONE_LINE = [
  new RegExp(`^(${FAILED_REQUEST}.*)`),
  /^(panic: .*|fatal error: .*)/,
  /^(Exception in thread .*|Unhandled [Ee]xception.*|terminate called .*)/,
  /^(?:.*\W)?((?:Uncaught |UnhandledPromiseRejection|JS ERROR: |ERROR: AddressSanitizer).*)/,
  /^(.*\.(?:qml|js):\d+(?::\d+)?: \w+Error: .*)/,
  /^(\S+\.rb:\d+:in .*\(\w[\w:]*\))$/,
];
const TROUBLE = new RegExp([PYTHON, RUST, ...ONE_LINE, OVER_FRAMES].map(({ source }) => source).join("|"), "gm");
const LONGEST_LINE = 1000;
const MOST_WARNINGS = 3;
/** An app may write faster than this is read. */
const MOST_READS = 64;

/** An exception, or a web app's failed request. */
export interface Trouble {
  /** In one line. From `newTroubles`, it is a whole sentence. */
  text: string;
  /** The frame that it was raised in, if the output has that. */
  place?: string;
}

/** The tracebacks, panics and uncaught exceptions in a program's output. */
export function troublesIn(output: string): Trouble[] {
  const whole = output
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE))
    .join("\n");
  return [...whole.matchAll(TROUBLE)].map((match) => {
    const inPython = match[0].match(/File ".*", line \d+/g)?.at(-1);
    const onTop = /^.*\n[ \t]+(at .*)/.exec(whole.slice(match.index, match.index + 2 * LONGEST_LINE))?.[1];
    return {
      text: (match.slice(1).find(Boolean) ?? "a traceback").replaceAll("\n", " ").trim(),
      place: inPython ?? onTop,
    };
  });
}

/** What the app has written to its stderr since the last call, masked. Exceptions come first. */
export async function newTroubles({ app, secrets }: Stage): Promise<Trouble[]> {
  const troubles = new Map<string, Trouble>();
  for (let reads = 0; reads < MOST_READS; reads++) {
    const output = await app.newStderr();
    if (output === "") break;
    for (const trouble of troublesIn(output)) troubles.set(trouble.text, trouble);
  }
  return [...troubles.values()]
    .sort((a, b) => Number(a.text.startsWith(FAILED_REQUEST)) - Number(b.text.startsWith(FAILED_REQUEST)))
    .slice(0, MOST_WARNINGS)
    .map(({ text, place }) => ({
      text: secrets.maskOutput(text.startsWith(FAILED_REQUEST) ? text : EXCEPTION + text),
      place,
    }));
}
