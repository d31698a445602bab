/** A bad flag, step file, secret or input file. The message is for the user, and the exit code is 2. */
export class UsageError extends Error {}

/** A value that a flag or option cannot take. Its message says what to give, and whoever catches it names the flag. */
export class BadValue extends UsageError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Tells of a bug in cuestep, with the stack that a report of it needs. */
export function ownFault(error: unknown): string {
  const stack = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return `This is a fault in cuestep itself, not in the app or the journey. Please report it.\n${stack}`;
}

/** An error's message, or for one that only a bug can throw, that it is cuestep's own. */
export function explanationOf(error: unknown): string {
  const isBug = [TypeError, RangeError, ReferenceError].some((kind) => error instanceof kind);
  return isBug ? ownFault(error) : messageOf(error);
}
