import { readFileSync } from "node:fs";
import { Ajv, type ValidateFunction } from "ajv";
import { UsageError, messageOf } from "../base/errors.js";
import { packaged } from "../base/paths.js";
import { readText } from "../base/read-text.js";
import { refuseIfTooLarge } from "../base/size-limits.js";
import type { LogEvent, Status } from "./events.js";

export interface RunLog {
  events: LogEvent[];
  /** `broken` for a log that was cut off. */
  status: Status;
  /** The log has no `end` event: the runner was killed, or is still running. */
  cutOff: boolean;
}

interface Schema {
  oneOf: { properties: { event: { const: string } } }[];
}

let validators: Map<unknown, ValidateFunction<LogEvent>> | undefined;

/** Reads a run's log, and checks each event against the shipped JSON Schema. */
export function readLog(file: string): RunLog {
  refuseIfTooLarge(file, "log");
  let text: string;
  try {
    text = readText(file);
  } catch (error) {
    throw new UsageError(`Cannot read the log ${file}: ${messageOf(error)}`);
  }
  return parseLog(text, file);
}

export function parseLog(text: string, name: string): RunLog {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const events: LogEvent[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const where = `${name}, line ${index + 1}`;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      if (index === lines.length - 1 && line.startsWith("{")) break;
      throw new UsageError(`${where}: not JSON. A run log has one JSON event on each line.`);
    }
    const event = checked(value, where);
    if (event.run !== (events[0] ?? event).run) throw new UsageError(`${where}: a second run begins. A log holds one.`);
    events.push(event);
  }
  const last = events.at(-1);
  return last?.event === "end"
    ? { events, status: last.status, cutOff: false }
    : { events, status: "broken", cutOff: true };
}

function checked(value: unknown, where: string): LogEvent {
  const { v, event } = (value ?? {}) as { v?: unknown; event?: unknown };
  if (typeof v === "number" && v > 1) throw new UsageError(`${where}: log format ${v} needs a newer cuestep.`);
  validators ??= compile();
  const validate = validators.get(event);
  if (!validate) throw new UsageError(`${where}: not a cuestep event ("event" is ${JSON.stringify(event)}).`);
  if (validate(value)) return value;
  const faults = validate.errors!.map((error) => `${String(event)}${error.instancePath} ${error.message}`);
  throw new UsageError(`${where}: ${faults.join("; ")}.`);
}

/** One validator for each kind of event, so that an error speaks only of the kind that the line claims to be. */
function compile(): Map<unknown, ValidateFunction<LogEvent>> {
  const ajv = new Ajv({ allowUnionTypes: true });
  const schema = JSON.parse(readFileSync(packaged("schema/event.schema.json"), "utf8")) as Schema;
  return new Map(schema.oneOf.map((kind) => [kind.properties.event.const, ajv.compile<LogEvent>(kind)]));
}
