/** An action of the spec, with what the browser did in answer to it. All its strings are code. */
export interface Act {
  code: string[];
  /** The same with a key event for each letter, for a page that `fill` does not wake. */
  keyByKey?: string[];
  /** The variable of its tab, and the locator that it acts on. */
  page: string;
  locator?: string;
  /** The answer to each dialog that it opened. */
  dialogs?: string[];
  files?: string;
  /** The variable for the tab that it opened. */
  newTab?: string;
  download?: { name?: string };
}

export interface Assertion {
  subject: string;
  /** With its brackets, as in `not.toBeChecked()`. */
  matcher: string;
}

/** One `test.step`. */
export interface SpecStep {
  title: string;
  /** A string is a line of code or a comment. */
  body: (Act | Assertion | string)[];
  assertions: Assertion[];
  holdMs: number;
  /** Lines for after the assertions. */
  end: string[];
}

/** One run of a journey, as the parts of a test. */
export interface Trace {
  /** Lines for before the first page is opened. */
  start: string[];
  open?: Act;
  steps: SpecStep[];
  end: string[];
  /** The longest that its steps may wait, in all. */
  waitMs: number;
}
