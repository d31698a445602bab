/**
 * Text on the screen. A string matches whole words, in order, on one line or wrapped. It ignores case, spacing
 * and typographic quotes, and never matches a different word or number.
 */
export type TextCue = string | RegExp;
