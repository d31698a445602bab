import { onOneRow } from "../base/boxes.js";
import type { Action } from "../dsl/actions.js";
import type { Cue } from "../dsl/cues.js";
import { ITEMS } from "../evidence/tree/find.js";
import { closesScreen } from "./safety.js";
import { FIELDS, formOf, type Control } from "./sight/control.js";
import type { Shape } from "./sight/shape.js";
import { variantsFor, type Variant } from "./values.js";

/** One thing that the explorer can do on a screen. */
export type Move = { key: string; /** Lower ones are tried first. */ rank: number } & (
  | { kind: "click" | "doubleClick" | "rightClick"; control: Control }
  /** With no `control`, Enter submits it if `mayEnter`. */
  | { kind: "form"; control?: Control; fields: Control[]; variant: Variant; mayEnter: boolean }
  | { kind: "leave"; control?: undefined; actions: Action[]; words: string }
);

/** A move as it was made. */
export interface Taken {
  move: Move;
  actions: Action[];
  /** What showed that it was done. None if nothing did. */
  cues: Cue[];
  from: Shape;
  /** Left out if the app has gone, or is hung. */
  to?: Shape;
}

/** The moves from a fresh start to some screen. */
export type Path = readonly Taken[];

/** In moves: a rank that is one lower is worth one more move to get there. */
const RANKS = { menu: -3, command: -1, opens: 0, usual: 2, edgeCase: 3, slight: 4, closes: 5, label: 9, quits: 30 };
const MOST_FIELDS = 8;
const MOST_SUBMITS = 3;
const OPENS = /^(about|preferences|settings|options|properties)\b/i;
const SUBMITS =
  /^(ok|save|add|create|submit|apply|next|continue|finish|find|search|go|calculate|convert|register|update|rename|(sign|log) ?(in|up))\b/;
const QUITS = /^(quit|exit|close (window|all))\b/;

export function withoutDots(name: string): string {
  return name.replace(/\s*(\.\.\.|…|:)$/, "");
}

export function promisesDialog({ name, role }: Control): boolean {
  return /(\.\.\.|…)$/.test(name) || (role === "menuitem" && OPENS.test(name));
}

export function goesForward({ name }: Control): boolean {
  return SUBMITS.test(formOf(name));
}

/** `allowed` are the screen's controls that may be used. `hasRisk`: a button among the others may be the default. */
export function movesOn(allowed: readonly Control[], hasRisk: boolean): Move[] {
  const fields = allowed
    .filter(({ role, enabled }) => enabled && FIELDS.includes(role))
    .sort(({ box: a }, { box: b }) => (onOneRow(a, b) ? a.x - b.x : a.y - b.y))
    .slice(0, MOST_FIELDS);
  const pressed = allowed.filter(({ role, enabled }) => enabled && !FIELDS.includes(role));
  const rows = pressed.filter(({ role }) => ITEMS.includes(role) && role !== "option");
  const firstRows = rows.filter(({ group }, at) => rows.findIndex((row) => row.group === group) === at);
  const moveOf = (kind: "click" | "doubleClick" | "rightClick", control: Control, rank: number): Move => ({
    key: `${kind} ${kind === "click" ? control.key : control.group}${control.isFaint ? ", faint" : ""}`,
    ...{ kind, control, rank },
  });
  return [
    ...pressed.map((control) => moveOf("click", control, rankOf(control, fields.length > 0))),
    ...firstRows.flatMap((row) => [moveOf("doubleClick", row, RANKS.usual), moveOf("rightClick", row, RANKS.usual)]),
    ...(fields.length > 0 ? formMoves(fields, allowed, hasRisk) : []),
  ];
}

function rankOf(control: Control, isInForm: boolean): number {
  const { role, name, checked, opensMenu } = control;
  if (QUITS.test(formOf(name))) return RANKS.quits;
  if (opensMenu || (promisesDialog(control) && !control.isFaint)) return role === "menuitem" ? RANKS.menu : RANKS.opens;
  if (role === "tab") return RANKS.opens;
  if (control.isFaint || closesScreen(control) || (isInForm && goesForward(control))) return RANKS.closes;
  if (role === "text") return RANKS.label;
  if (role === "checkbox" && !checked) return RANKS.usual;
  if (checked !== undefined) return RANKS.slight;
  // Many apps put no dots on an item that opens a dialog.
  if (role === "menuitem") return RANKS.command;
  return ["button", "link"].includes(role) ? RANKS.usual : RANKS.slight;
}

function formMoves(fields: Control[], allowed: readonly Control[], hasRisk: boolean): Move[] {
  const buttons = allowed.filter((each) => each.role === "button" && !each.isChrome && !each.isItem && !each.opensMenu);
  const others = buttons.filter((button) => !closesScreen(button) && !promisesDialog(button));
  const named = others.filter(goesForward);
  const submits = (named.length > 0 ? named : others.length <= MOST_SUBMITS ? others : []).slice(0, MOST_SUBMITS);
  const names = fields.map(({ key }) => key).join();
  return (submits.length > 0 ? submits : [undefined]).flatMap((control) =>
    variantsFor(fields).map((variant) => ({
      key: `form ${variant} ${names} ${control?.key ?? ""}`,
      rank: variant === "plausible" ? RANKS.usual - 1 : RANKS.edgeCase,
      ...{ kind: "form" as const, control, fields, variant, mayEnter: !hasRisk },
    })),
  );
}

/** The same for each way to fill in one form. */
export function fieldsOf(move: Move): string {
  return move.kind === "form" ? move.fields.map(({ key }) => key).join() : "";
}

/** Whether a screen has what a move needs. A form's button may be disabled until it is filled in. */
export function canBeMade(move: Move, { keys }: Shape): boolean {
  if (move.kind === "leave") return true;
  return move.kind === "form" ? move.fields.some(({ key }) => keys.has(key)) : keys.has(move.control.key);
}
