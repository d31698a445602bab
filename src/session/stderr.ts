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

/** The tracebacks, panics and uncaught exceptions in a program's output, each in one line. */
export function troublesIn(output: string): string[] {
  const lines = output.split(/\r?\n/).map((line) => line.slice(0, LONGEST_LINE));
  const found = [...lines.join("\n").matchAll(TROUBLE)].map((match) => match.slice(1).find(Boolean) ?? "a traceback");
  return [...new Set(found.map((text) => text.replaceAll("\n", " ").trim()))];
}

/** A warning for each trouble that the app has written to its stderr since the last call. */
export async function stderrWarnings({ app, secrets }: Stage): Promise<string[]> {
  const troubles = new Set<string>();
  for (let reads = 0; reads < MOST_READS; reads++) {
    const output = await app.newStderr();
    if (output === "") break;
    for (const trouble of troublesIn(output)) troubles.add(trouble);
  }
  const isRequest = (trouble: string): boolean => trouble.startsWith(FAILED_REQUEST);
  const exceptions = [...troubles].filter((trouble) => !isRequest(trouble));
  return [
    ...exceptions.map((each) => `The app wrote an exception to its stderr: ${each}`),
    ...[...troubles].filter(isRequest),
  ]
    .slice(0, MOST_WARNINGS)
    .map(secrets.maskOutput);
}
