import type { Copied } from "../evidence/observation.js";

export const TEXT_TYPES = ["text/plain;charset=utf-8", "UTF8_STRING"];
/** A password manager marks what it copies with this type. */
export const SECRET_TYPE = "x-kde-passwordManagerHint";

/** An app that ignores Ctrl+V never asks. That is for the step's cues to find. */
export const TAKE_LIMIT_MS = 2000;
export const GIVE_LIMIT_MS = 1000;

export const NOT_GIVEN: Copied = { unknown: "the app does not hand over what it has copied" };
export const TOO_LONG: Copied = { unknown: "the clipboard's text is too long to read" };
