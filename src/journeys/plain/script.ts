/** A sentence as a parser found it, before it is given a meaning. */
export interface Sentence {
  line: number;
  /** As written, for reports. */
  words: string;
  /** Without its keyword or markup. */
  text: string;
  /** It stands where an outcome does: after `Then`, or among the expected results. */
  isOutcome: boolean;
  table?: string[][];
  docString?: string;
}

/** The sentences of one run. */
export interface Script {
  line: number;
  outlineLine?: number;
  title: string;
  tags: string[];
  language: string;
  sentences: Sentence[];
  faults: Fault[];
}

export interface Fault {
  line: number;
  message: string;
}

export interface Parsed {
  scripts: Script[];
  /** What is wrong with the file as a whole. */
  faults: Fault[];
}

/** What a parser asks about a line, to tell a sentence from prose. */
export interface Knows {
  isSentence(text: string): boolean;
  isStart(text: string): boolean;
  /** A phrase file names the app, so a journey need not. */
  hasApp: boolean;
}
