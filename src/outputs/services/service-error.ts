/** An outside service or program is down, slow or refusing. The message is for the user, and the exit code is 3. */
export class ServiceError extends Error {}

/** Why a request got no answer. `fetch` keeps the reason in its error's cause. */
export function whyUnanswered(error: unknown): string {
  const { cause, message, code } = Object(error) as NodeJS.ErrnoException;
  return cause instanceof Error ? whyUnanswered(cause) : message || String(code ?? error);
}
