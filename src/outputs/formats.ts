import type { Format } from "./format.js";

/** Each kind of report, by its file's ending. Each is imported only when it is used. */
export const FORMATS: Record<string, { about: string; load: () => Promise<{ format: Format }> }> = {
  ".html": { about: "a page", load: () => import("./report/page.js") },
  ".md": { about: "a summary for a pull request", load: () => import("./report/markdown.js") },
  ".xml": { about: "JUnit", load: () => import("./junit.js") },
};
