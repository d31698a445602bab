export const EXIT = { passed: 0, failed: 1, noRun: 2, broken: 3 } as const;
