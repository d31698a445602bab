/** Model-labelled. Names that pass the rules of `labels.ts`, and that their screenshots show not to be drawn whole. */
const WRONG: Record<string, readonly (string | RegExp)[]> = {
  gedit: ["New"],
  gnumeric: ["100.0"],
  galculator: ["<-"],
  "gtk3-widget-factory": ["0"],
  "gnome-calculator": ["xy", "x−1"],
  "gnome-text-editor": ["GtkFlowBoxChild"],
  featherpad: ["Tab position:", "North"],
  kate: ["Git"],
  jedit: [")", "n", "m", "r", "o", "U", "G", "Plugin Licensing Amendment"],
  font2dtest: ["Up", "Home", "List", "Details"],
  impress: [
    "Title Slide",
    "Title, Content",
    "Centered Text",
    "Title, 4 Content",
    "Title, 6 Content",
    "Blank Slide",
    "Title Only",
  ],
  qterminal: ["Background image:", "Select"],
  filechooserdemo: ["Up", "Home", "List", "Details"],
  pluma: [
    "Inserts current date and time at the cursor position.",
    "Emacs, Kate and Vim-style modelines support for pluma.",
    "Interactive Python console standing in the bottom panel",
    "Removes trailing spaces from lines before saving.",
    "Oblivion - Dark color scheme using the Tango color palette",
    "Solarized Dark - Color scheme using Solarized dark color palette",
    "Solarized Light - Color scheme using Solarized light color palette",
  ],
  xournalpp: ["Tools", "Plugin", "Help"],
  kcalc: ["Repeat operation for each result", "Button Colors", "Constants:"],
  qpdfview: [
    "Skip backward",
    "scaleFactor,zoomIn,zoomOut",
    "openInNewTab,refresh",
    "Home;Num+Home;Ctrl+Home;Ctrl+Num+Home",
  ],
  metalworks: ["Up"],
  writer: ["Default Paragraph Style", "Window"],
  "chromium-files": ["Settings - About Chromium"],
  caja: ["Browse Network"],
  eom: ["Shows the image date in the window statusbar", "Activate fullscreen mode with double-click"],
  lxterminal: [/^(Bright )?(Black|Red|Green|Brown|Blue|Magenta|Cyan|Gray|Darkgray|Yellow|White)$/],
  grisbi: ["Expand all"],
  texmaker: [/^(lua|xe)latex -/, /^\d+ \w+ \d{4} [\d:]+$/],
  kdiff3: [/^\/tmp\/.*\/home\/\w+\.\w+$/, /^\.\*\\\$Log/, /^Font: .* Example:$/],
};

export function isWrongLabel(app: string, text: string): boolean {
  return WRONG[app]?.some((wrong) => (typeof wrong === "string" ? wrong === text : wrong.test(text))) ?? false;
}
