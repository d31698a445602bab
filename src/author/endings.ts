/** The app does not do what the journey expects. The message says what it did instead. */
export class Bug extends Error {}

export type StopReason = "turns" | "tokens" | "stuck" | "gave-up" | "key-refused" | "model-error";

/** The model's work could not be finished, which says nothing of the app. */
export class Stopped extends Error {
  constructor(
    readonly reason: StopReason,
    detail: string,
  ) {
    super(detail);
  }
}
