import { isSameSite } from "../base/urls.js";
import { formOf, type Control } from "./sight/control.js";
import type { Sight } from "./sight/sight.js";

const words = (list: string): RegExp =>
  new RegExp(
    `(^| )(${list
      .trim()
      .split(/\s*,\s*/)
      .join("|")})( |$)`,
  );

const DESTRUCTIVE = words(`
  eras(e|ing), delet(e|ing|ion), remov(e|ing|al), wip(e|ing), destroy(ing)?, purg(e|ing), discard, clear, reset, trash,
  shred, drop, truncate, overwrite, revoke, uninstall, deactivate, terminate, kill, unsubscribe, factory,
  empty (the )?(bin|cart|basket|folder), format (the )?(disk|drive|card|device|partition),
  (close|cancel) (my |the )?(account|subscription|order|plan), löschen, entfernen, supprimer, effacer, eliminar, borrar`);
const OUTWARD = words(`
  pay, buy, purchase, check ?out, (place|confirm|submit) (the |your )?(order|payment), order now, subscribe, donate,
  transfer, withdraw, refund, send(ing)?, resend, post, publish, share, upload, download, deploy, push, sync\\w*, invite, reply,
  (e ?)?mail (it|to|us), (sign|log) ?(out|off), shut ?down, power off, reboot, install, check for updates?, connect,
  report (a |an )?(bug|issue|problem), feedback, web ?site, home ?page, online, terminal,
  senden, bezahlen, kaufen, abmelden, envoyer, payer, acheter, déconnexion, enviar, pagar, comprar`);
/** On a desktop, these start a browser or a help viewer. */
const OTHER_PROGRAM =
  /^(help|getting started|contents|help contents|.*(handbook|manual|documentation|user guide|wiki|faq))$/;
const CLOSES = /^(cancel|close|back|no|dismiss|not now|abort|go back|done)$/;
const CHOOSER_TITLE = /\b(open|save|select|choose|import|export|browse|file|folder|directory)\b/i;
/** Only a file chooser has these, whatever its title. Other dialogs have the likely ones too. */
const CHOOSER_PART =
  /^(file chooser( widget)?|look in|save in|files of type|other locations|up path|parent directory)$/;
const LIKELY_PART = /^(file ?name|directory|create folder|recent)$/;

export const IN_FILE_CHOOSER = "it is in a file chooser";

export interface Limits {
  avoid: readonly string[];
  allow: readonly string[];
  /** A web app's first page. */
  url?: string;
}

export function closesScreen({ name }: Pick<Control, "name">): boolean {
  return CLOSES.test(formOf(name));
}

/** Why the explorer must leave a control alone, as a clause. Nothing if it may be used. */
export function whyHeldBack(control: Control, sight: Sight, { avoid, allow, url }: Limits): string | undefined {
  const { role, name } = control;
  const isNamedBy = (texts: readonly string[]): boolean =>
    texts.some((text) => name.toLowerCase().includes(text.toLowerCase()));
  if (isNamedBy(avoid)) return "--avoid names it";
  if (url && control.url && !control.url.startsWith("javascript:") && !isSameSite(control.url, url))
    return "it leads to another site";
  if (closesScreen(control)) return undefined;
  if (isFileChooser(sight)) return IN_FILE_CHOOSER;
  if (isNamedBy(allow) || ["tab", "textbox", "searchbox", "spinbutton", "combobox"].includes(role)) return undefined;
  if (name === "") return "it has no name to tell what it does";
  if (control.opensMenu && !control.isRead) return undefined;
  if (!url && (role === "link" || (OTHER_PROGRAM.test(formOf(name)) && !control.opensMenu)))
    return "it may start another program";
  // The dots say that a dialog comes first, and its own button is held back.
  if (/^print$/i.test(name) && sight.layer.kind !== "menu") return "it sounds outward";
  const question = control.role === "button" ? questionOn(sight) : "";
  return (
    riskOf(name, "it") ??
    (allow.some((text) => question.includes(formOf(text))) ? undefined : riskOf(question, "its dialog"))
  );
}

function riskOf(text: string, subject: string): string | undefined {
  const form = formOf(text);
  // OCR may take an l for a 1, which `formOf` has made a 0.
  const sounds = (pattern: RegExp): boolean => pattern.test(form) || pattern.test(form.replaceAll("0", "l"));
  return sounds(DESTRUCTIVE)
    ? `${subject} sounds destructive`
    : sounds(OUTWARD)
      ? `${subject} sounds outward`
      : undefined;
}

/** What a dialog asks. Its Yes or OK does that. */
function questionOn({ layer, shape }: Sight): string {
  const isMessage = layer.kind === "dialog" && shape.parts.every((key) => /^(button|checkbox) /.test(key));
  const questions = layer.lines.map(({ text }) => text).filter((text) => text.includes("?"));
  return formOf([...questions, ...(isMessage ? [shape.title, ...shape.labels] : [])].join(" "));
}

function isFileChooser({ layer, shape }: Sight): boolean {
  if (layer.kind !== "dialog") return false;
  if (layer.widgets.some((widget) => widget.isFileChooser)) return true;
  const texts = [...layer.widgets.map(({ name }) => name), ...layer.lines.map(({ text }) => text.split(":")[0]!)];
  const has = (part: RegExp): boolean => texts.some((text) => part.test(formOf(text)));
  return has(CHOOSER_PART) || (CHOOSER_TITLE.test(shape.title) && has(LIKELY_PART)) || /^open file$/i.test(shape.title);
}
