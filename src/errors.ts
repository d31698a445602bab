/** A bad flag, step file, secret or input file. The message is for the user, and the exit code is 2. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
