import type { Story } from "./story.js";
import type { Suite } from "./summary.js";

export interface FormatOptions {
  /** The file that was asked for, without its folder. */
  name: string;
  /** Older runs, to show each journey's history. */
  history: () => Story[];
  /** Where the files beside it will be published. */
  mediaUrl?: string;
  strict?: boolean;
}

/** Makes one kind of report. It gives the content of `name`, and of any file that goes beside it, by their names. */
export type Format = (
  suite: Suite<Story>,
  options: FormatOptions,
) => Promise<[name: string, content: string | Buffer][]>;
