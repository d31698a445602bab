import { plural } from "../base/text.js";

/** The key under which a value carries the fault, so that validation reports it with its step. */
export const CALL_FAULT = "(call)";

type Maker = (...args: never[]) => unknown;

/** Why a call is wrong, if it has more arguments than its function takes. Step files are run with no type check. */
function faultOf(maker: Maker, args: IArguments, most: number): string | undefined {
  const given: unknown[] = Array.from(args);
  if (isMapped(args) || given.slice(most).every((extra) => extra === undefined)) return undefined;
  const options = given.slice(most).flatMap((extra) => (isOptions(extra) ? Object.keys(extra) : []));
  const named = options.length > 0 ? ` It has no option ${options.map((key) => `"${key}"`).join(" or ")}.` : "";
  return `${maker.name}() takes ${plural(most, "argument")}, and was given ${given.length}.${named}`;
}

/** `texts.map(absent)` passes an index and the list as well. */
function isMapped(args: IArguments): boolean {
  const [first, index, list] = Array.from<unknown>(args);
  return typeof index === "number" && Array.isArray(list) && list[index] === first;
}

/** A call's options, or the fault if they are not an object of the `keys`. With `args`, the call may be a `map`'s. */
export function optionsOf<Options>(maker: Maker, options: Options, keys: string, args?: IArguments): Partial<Options> {
  if (args && isMapped(args)) return {};
  const fault = { [CALL_FAULT]: `${maker.name}() takes its options as { ${keys} }.` } as object;
  const isOwn = isOptions(options) && !["type", "target", "from", "to"].some((key) => key in options);
  return isOwn ? options : fault;
}

function isOptions(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof RegExp);
}

/** What a function of the DSL made, marked as invalid if the call had an argument too many. */
export function madeBy<T extends object>(maker: Maker, args: IArguments, value: T, most = maker.length): T {
  const fault = faultOf(maker, args, most);
  return fault ? { ...value, [CALL_FAULT]: fault } : value;
}

/** The same for a function whose result is not an object. */
export function refuseExtra(maker: Maker, args: IArguments): void {
  const fault = faultOf(maker, args, maker.length);
  if (fault) throw Object.assign(new TypeError(fault), { code: CALL_FAULT });
}
