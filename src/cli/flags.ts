import { InvalidArgumentError } from "commander";
import type { Size } from "../desktop/x11/services.js";

const SMALLEST_SIDE = 100;
const LARGEST_SIDE = 8192;

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number, from 1 up.");
  return Number(text);
}

export function screenSize(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < SMALLEST_SIDE || Math.max(width, height) > LARGEST_SIDE) {
    throw new InvalidArgumentError(`Give WxH, such as 1440x1080, each from ${SMALLEST_SIDE} to ${LARGEST_SIDE}.`);
  }
  return { width, height };
}

export function displayName(text: string): string {
  if (!/^[\w.-]*:\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("Give an X display, such as :99.");
  return text;
}

/** For a flag that an environment variable can set: CI systems write one that is not set as an empty one. */
export function unlessEmpty<T>(parse: (text: string) => T): (text: string) => T | "" {
  return (text) => (text === "" ? "" : parse(text));
}
