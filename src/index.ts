export { checkCommand, type CommandCheck } from "./dsl/checks/command.js";
export type { Check, Expected, Spec } from "./dsl/checks/expected.js";
export { checkFile, type FileCheck } from "./dsl/checks/file.js";
export { checkHttp, type HttpCheck } from "./dsl/checks/http.js";
export { checkSqlite, type SqliteCheck } from "./dsl/checks/sqlite.js";
export {
  click,
  doubleClick,
  drag,
  focus,
  goTo,
  holdKey,
  hover,
  menu,
  paste,
  press,
  restart,
  rightClick,
  scroll,
  select,
  setChecked,
  typeText,
  wait,
} from "./dsl/actions.js";
export type { Action, ClickOptions, Direction, DragOptions, ScrollOptions } from "./dsl/actions.js";
export { absent, captured, never } from "./dsl/cues.js";
export type { AbsentCue, Cue, NeverCue, RegionCue, SnapshotCue } from "./dsl/cues.js";
export type { ClipboardCue, Deniable, NotificationCue, OrderCue, PlacedCue, RowCue } from "./dsl/cues.js";
export type { ImageCue, TitleCue, TrayCue, WidgetCue } from "./dsl/cues.js";
export type { Container, Role } from "./dsl/widgets.js";
export type { TextCue } from "./dsl/text.js";
export { Phrase, fill, phraseCheck, type Meaning } from "./dsl/phrases.js";
export { App, Cand, Step, type Context, type Hook, type ShortStep, type WebApp } from "./dsl/steps.js";
export type { FieldTarget, ImageTarget, LabelTarget, MenuItemTarget } from "./dsl/targets.js";
export type { Point, Region, Target, TextTarget, TrayTarget, WidgetTarget } from "./dsl/targets.js";
