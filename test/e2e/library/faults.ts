import path from "node:path";

export const LIBRARY_JOURNEY = path.join(import.meta.dirname, "journey.feature");
export const TOOLKITS = ["gtk3", "gtk4", "qt5", "qt6", "swing", "chromium", "webkit"];

/** Each bug of the Library app, the sentence that must halt on it, and what the halt must say. */
export const FAULTS: [bug: string, step: number, says: RegExp][] = [
  ["default", 1, /"Days" holds "41"/],
  ["early", 2, /The button "Return book" is enabled/],
  ["tick", 3, /The checkbox "Send reminders" is not checked/],
  ["swapped", 10, /The row of "Kettle" reads "5.00 Kettle"/],
  ["doubled", 11, /"Kettle" shows 2 times, not once/],
  ["focus", 12, /"Name" is not focused/],
  ["sort", 14, /the screen has "Pear", "Kettle", "Blue mug", "Apple"/],
  ["row", 16, /"Blue mug 8.50" is not selected. The \w+ "Apple 1.10" is selected/],
  ["never", 17, /The button "Return book" is disabled/],
  ["covered", 17, /"Return book" is in the app's tree, but it is covered by/],
];
