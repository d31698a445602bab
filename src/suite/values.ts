import type { Size } from "../base/boxes.js";
import { BadValue, messageOf } from "../base/errors.js";
import type { Shard } from "./shard.js";

const SMALLEST_SIDE = 100;
const LARGEST_SIDE = 8192;

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new BadValue("Give a whole number, from 1 up.");
  return Number(text);
}

export function screenSize(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < SMALLEST_SIDE || Math.max(width, height) > LARGEST_SIDE) {
    throw new BadValue(`Give WxH, such as 1440x1080, each from ${SMALLEST_SIDE} to ${LARGEST_SIDE}.`);
  }
  return { width, height };
}

export function screenScale(text: string): number {
  if (!/^[1-3]$/.test(text)) throw new BadValue("Give 1, 2 or 3.");
  return Number(text);
}

export function wholeNumber(text: string): number {
  return text === "0" ? 0 : positiveInteger(text);
}

const MS_IN = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function span(text: string): number {
  const [, amount, unit = "ms"] = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)?$/.exec(text) ?? [];
  const ms = Number(amount) * MS_IN[unit as keyof typeof MS_IN];
  if (!(ms > 0)) throw new BadValue("Give a time, such as 500ms, 90s, 5m, 2h or 7d.");
  return ms;
}

/** A time that a timer can hold. */
export function timeLimit(text: string): number {
  return Math.min(span(text), MS_IN.d * 24);
}

export function shardOf(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new BadValue("Give I/N with I from 1 to N, such as 2/4.");
  return { index, count };
}

export function regExp(text: string): RegExp {
  try {
    return new RegExp(text, "i");
  } catch (error) {
    throw new BadValue(`${messageOf(error)}.`);
  }
}
