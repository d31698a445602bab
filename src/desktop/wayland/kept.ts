import path from "node:path";
import { UsageError } from "../../base/errors.js";
import { keptIn, type Kept } from "../app/kept.js";

export interface KeptWayland {
  addresses: Record<string, string>;
  treeBus?: string;
  scale: number;
}

export function findKept(socket: string): Kept<KeptWayland> | undefined {
  return keptIn(path.resolve(socket, "../.."));
}

export async function stopKept(socket: string): Promise<void> {
  const kept = findKept(socket);
  if (!kept) throw new UsageError(`Nothing at ${socket} was left by --keep, so nothing was stopped.`);
  await kept.scope.destroy();
}
