/**
 * Text on the screen. A string matches whole words, in order, on one line or wrapped. It ignores case, spacing
 * and typographic quotes, and never matches a different word or number.
 */
export type TextCue = string | RegExp;

/** Text that must not be on the screen. Made by {@link absent}. */
export interface AbsentCue {
  absent: TextCue;
}

/** Evidence from the screen: a string, a RegExp, or `absent(...)`. */
export type Cue = TextCue | AbsentCue;

/**
 * Holds while the text is not on the screen. A blank screen, or a window that is not drawn yet, does not count.
 * @example cues: ["Item saved", absent("Error")]
 */
export function absent(cue: TextCue): AbsentCue {
  return { absent: cue };
}
