/** The changes after which all that a journey says is still true. docs/verdicts.md says why. */
export const STILL_TRUE = [
  "mousepad.ts, step 4: no action 1 (press)",
  "libreoffice_calc.ts, step 3: no action 2 (click)",
  'mousepad.feature:4, line 11: no And I click "Close"',
  "sqlite_browser.feature:4, line 8: no And I press Enter",
  "sign_in.feature:7, line 8: no When I fill in:",
  "sign_in.ts, step 1: no action 1 (click)",
  "sign_in.ts, step 1: no action 2 (press)",
  "sign_in.ts, step 1: no action 5 (press)",
  "add_item.ts, step 1: no action 1 (click)",
  "add_item.ts, step 1: no action 2 (press)",
  "add_item.ts, step 1: no action 5 (press)",
  "add_item.ts, step 3: no action 1 (click)",
  "add_item.ts, step 3: no action 2 (press)",
  "add_item.ts, step 3: no action 6 (press)",
];
