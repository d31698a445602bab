import path from "node:path";
import { UsageError } from "../base/errors.js";
import { shortPath } from "../base/paths.js";
import { namedDesktop, requirePrivateDesktops } from "../desktop/registry.js";
import { typedIn } from "../dsl/parts.js";
import { canStart } from "../dsl/valid.js";
import { findLanguages } from "../evidence/ocr/recognition/languages.js";
import { picturesIn } from "../evidence/pictures/files.js";
import type { Pictures } from "../evidence/pictures/picture.js";
import { candsOf, picturesOf, type Journey } from "../runner/journey.js";
import type { Secrets } from "../secrets/secrets.js";
import { namesIn } from "../secrets/template.js";
import { NOT_A_WEB_APP } from "../session/actions/go-to.js";
import { refuseWhatItLacks } from "./abilities.js";
import { judgeFor, type Judging } from "./judging.js";
import { secretsOf, type Settings } from "./settings.js";

/** A journey that is known to be able to start, with all that it needs from the disk. */
export interface Plan extends Judging {
  journey: Journey;
  secrets: Secrets;
  pictures: Pictures;
}

/** Throws a UsageError for anything in the flags, secrets, pictures or lockfile that would stop this journey. */
export async function plan(file: string, journey: Journey, settings: Settings): Promise<Plan> {
  const { flags } = settings;
  const name = shortPath(file);
  const isNamed = namedDesktop(flags) !== undefined;
  if (!journey.app?.url) refuseWhatItLacks(name, journey, flags);
  if (!isNamed && !canStart(journey.app)) {
    throw new UsageError(
      `${name} has no ${journey.app ? "command in its APP" : "APP"}, and no desktop was named. ` +
        'Export APP = App({ command: ["./my-app"], window: "My App" }), or attach to a running display with ' +
        "--display :N or CUESTEP_DISPLAY, or to a Cua server with --cua URL. cuestep never types into the ambient DISPLAY.",
    );
  }
  if (!isNamed && !journey.app?.url) requirePrivateDesktops();
  if (flags.fromStep && flags.fromStep > journey.steps.length) {
    throw new UsageError(
      `Cannot start at step ${flags.fromStep}: the last step of ${name} is ${journey.steps.length}.`,
    );
  }
  const dir = path.dirname(file);
  if (journey.app?.lang) findLanguages(journey.app.lang, [dir]);
  const actions = candsOf(journey).flatMap((cand) => cand.actions);
  if (!journey.app?.url && actions.some(({ type }) => type === "goTo"))
    throw new UsageError(`In ${name}, ${NOT_A_WEB_APP}`);
  const names = new Set(typedIn(actions).flatMap(namesIn));
  const all = secretsOf(settings, names);
  // An app that starts signed in can show a secret that only another journey typed.
  const secrets = all.only(journey.app?.home || isNamed ? all.values.keys() : names);
  const pictures = picturesIn(dir, flags.updateSnapshots);
  await pictures.load(picturesOf(journey));
  return { journey, secrets, pictures, ...(await judgeFor(file, flags, secrets.mask)) };
}
