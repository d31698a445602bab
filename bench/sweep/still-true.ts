/** The changes after which all that a journey says is still true. docs/verdicts.md says why. */
export const STILL_TRUE = [
  "mousepad.ts, step 4: no press",
  'mousepad.feature:4, line 11: no And I click "Close"',
  "sqlite_browser.feature:4, line 8: no And I press Enter",
  "sign_in.feature:7, line 8: no When I fill in:",
];
