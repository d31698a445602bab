import { messageOf } from "../base/errors.js";

const LIMIT_MS = 30_000;

/** One GET, which names the host if it fails. The rest of a URL may hold a key. */
export async function get(url: string, init: RequestInit = {}): Promise<Response> {
  try {
    return await fetch(url, { signal: AbortSignal.timeout(LIMIT_MS), ...init });
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error).replaceAll(url, "the URL");
    throw new Error(`Cannot reach ${new URL(url).host}: ${cause}.`, { cause: error });
  }
}

export async function bytesOf(response: Response): Promise<Uint8Array> {
  return new Uint8Array(await response.arrayBuffer());
}
