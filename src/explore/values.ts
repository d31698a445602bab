import { formOf, type Control } from "./sight/control.js";

/** How a form is filled in. `wrong` puts words where a number, a date or an address belongs. */
export type Variant = "plausible" | "empty" | "long" | "accented" | "wrong";

const LONG = "Extraordinarily long sample text ".repeat(8).trim();
const ACCENTED = "Zoë Ångström-Müller, café d'Été";

/** By a field's name. No address among them leads anywhere. */
const FORMATS: [RegExp, string][] = [
  [/\be ?mail\b/, "ada@example.invalid"],
  [/\b(url|link|web ?site)\b/, "https://example.invalid/"],
  [/\b(phone|mobile|tel)\b/, "5550100"],
  [/\b(date|birthday|due|deadline)\b/, "2024-05-17"],
  [/\btime\b/, "10:30"],
  [/\byear\b/, "2024"],
  [/\b(zip|postcode|postal)\b/, "12345"],
  [/\b(price|amount|cost|total|rate|salary|weight)\b/, "8.50"],
  [/\b(quantity|qty|count|number|age|size|width|height|pages?|copies|stock|days|minutes|line|limit)\b/, "3"],
];
/** Nothing can be made there, even by root. A relative path, `~` or none at all may mean the app's working folder. */
const DEAD_PATH = "/dev/null/sample";
const PATH_NAME =
  /\b(path|folder|dir|directory|file|filename|destination|output)\b|\b(extract|save|export|copy|move|write) (to|in|into|as)\b/;
const HOST_NAME = /\b(host|server|domain|proxy)\b/;
const PROSE: [RegExp, string][] = [
  [/\b(user|username|login)\b/, "ada"],
  [/\b(first|last|full|your) name\b|\bauthor\b/, "Ada Lovelace"],
  [/\b(city|town)\b/, "Lisbon"],
  [/\b(notes?|description|comments?|message|body)\b/, "Kept for later"],
];

export function valueFor(field: Control, variant: Variant): string {
  if (isPath(field)) return DEAD_PATH;
  if (variant === "empty") return "";
  if (isHost(field)) return "example.invalid";
  const format = formatOf(field);
  if (format) return variant === "wrong" ? "twelve" : format;
  if (variant === "long") return LONG;
  if (variant === "accented") return ACCENTED;
  return field.isPassword ? "Correct-Horse-42" : (firstFor(field, PROSE) ?? "Blue mug");
}

/** The variants that differ for these fields. */
export function variantsFor(fields: readonly Control[]): Variant[] {
  const free = fields.filter((field) => !isPath(field) && !isHost(field));
  return [
    ...(["plausible", "empty"] as const),
    ...(free.some((field) => !formatOf(field)) ? (["long", "accented"] as const) : []),
    ...(free.some((field) => formatOf(field) && field.role !== "spinbutton") ? (["wrong"] as const) : []),
  ];
}

function isPath({ name, role, holdsPath }: Control): boolean {
  return role !== "spinbutton" && (holdsPath === true || PATH_NAME.test(formOf(name)));
}

function isHost({ name }: Control): boolean {
  return HOST_NAME.test(formOf(name));
}

function formatOf(field: Control): string | undefined {
  return field.role === "spinbutton" ? "3" : firstFor(field, FORMATS);
}

function firstFor({ name }: Control, table: readonly [RegExp, string][]): string | undefined {
  return table.find(([pattern]) => pattern.test(formOf(name)))?.[1];
}
