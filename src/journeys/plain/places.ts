import type { Action } from "../../dsl/actions.js";
import type { Cue } from "../../dsl/cues.js";
import { hasKey } from "../../dsl/schema-parts.js";
import type { Container } from "../../dsl/widgets.js";
import type { Builtin } from "./meanings.js";
import { SLOT, type Split } from "./quotes.js";
import { roleCalled } from "./role-words.js";

const KINDS = "dialog|window|list|table|tree|row|toolbar|group";
const PLACE = new RegExp(`(?:^| )in the (?:(?<slot>${SLOT}) )?(?<kind>${KINDS})(?:,? |$)`, "iu");

/** A sentence less its `in the "Settings" dialog`, and that place. */
export function withoutPlace({ shape, quotes }: Split): { rest: Split; container: Container } | undefined {
  const found = PLACE.exec(shape);
  if (!found) return undefined;
  const { slot, kind } = found.groups!;
  const before = shape.slice(0, found.index);
  const at = before.split(SLOT).length - 1;
  const name = slot && quotes[at];
  const role = roleCalled(kind!);
  if (role === "window" && name === undefined) return undefined;
  return {
    rest: {
      shape: `${before} ${shape.slice(found.index + found[0].length)}`.trim(),
      quotes: quotes.toSpliced(at, slot ? 1 : 0),
    },
    container: role === "window" ? { window: name! } : { role, ...(name !== undefined && { name }) },
  };
}

/** The same meaning, inside a container. Throws for one that has no place. */
export function confined({ actions, cues, ...rest }: Builtin, container: Container): Builtin {
  const inAction = (action: Action): Action => {
    if (action.type === "scroll" && "role" in container)
      return {
        ...action,
        at: container.name === undefined || container.role === "dialog" ? container : { field: container.name },
      };
    // The item of a menu that has just opened is on top of the container, and not in it.
    if (!("target" in action) || hasKey(action.target, "menuItem", "tray")) return action;
    return { ...action, target: inside(action.target, container) };
  };
  const inCue = (cue: Cue): Cue => {
    const [key, subject] = Object.entries(cue)[0] ?? [];
    if (key === "absent" || key === "never") return { [key]: inCue(subject as Cue) } as unknown as Cue;
    return inside(cue, container);
  };
  const placed = { ...rest, actions: actions?.map(inAction), cues: cues?.map(inCue) };
  const canBePlaced = cues?.every(hasPlace) ?? placed.actions?.some((action, at) => action !== actions![at]);
  if (!canBePlaced) throw new Error('It has no use for "in the …": only what is seen, or pointed at, has a place.');
  return placed;
}

function inside<Written>(written: Written, container: Container): Written {
  return { ...(typeof written === "string" ? { text: written } : written), in: container } as Written;
}

function hasPlace(cue: Cue): boolean {
  if (hasKey(cue, "absent", "never")) return hasPlace(Object.values(cue)[0] as Cue);
  return typeof cue === "string" || hasKey(cue, "text", "role", "row", "inOrder");
}
