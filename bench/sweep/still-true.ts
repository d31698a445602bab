/** The changes after which all that a journey says is still true. docs/verdicts.md says why. */
export const STILL_TRUE: string[] = [];
