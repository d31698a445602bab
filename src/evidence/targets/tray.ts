import * as z from "zod";
import { choosing, exactly, hasKey } from "../../dsl/schema-parts.js";
import type { TrayTarget } from "../../dsl/targets.js";
import { NO_TRAY } from "../cues/desktop.js";
import { isFlat } from "../pixels.js";
import type { TargetKind } from "./kind.js";

/** The app's icon in the system tray. */
export const trayTarget: TargetKind<TrayTarget, TrayTarget & { kind: "tray" }> = {
  isMeant: (value) => hasKey(value, "tray"),
  schema: exactly({ tray: z.literal(true), nth: choosing.nth }),
  tag: (written) => ({ kind: "tray", ...written }),
  nameOf: () => "The tray icon",
  find: (_, { scene }) => (scene.trayIcons ?? []).filter((box) => !isFlat(scene.frame, box)),
  whyNotFound: (_, { trayIcons }) => (trayIcons ? "The tray shows no icon." : `There is no tray icon: ${NO_TRAY}.`),
};
