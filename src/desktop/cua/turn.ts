import { clock, seconds } from "../../base/clock.js";
import { UsageError, messageOf } from "../../base/errors.js";
import { Relay } from "./relay.js";
import { CuaServer } from "./server.js";

/** Longer than the relay of a runner that was killed holds on. */
const TURN_LIMIT_MS = 20_000;
const ASK_AGAIN_MS = 200;

export function relayAt(url: string, { CUA_API_KEY, CUA_CONTAINER_NAME }: NodeJS.ProcessEnv): Relay {
  const credentials = { key: CUA_API_KEY?.trim() || undefined, container: CUA_CONTAINER_NAME?.trim() || undefined };
  return new Relay(new CuaServer(url, credentials));
}

/** Connects, and waits until no other run has the desktop: two would type into each other's apps. */
export async function takeTurn(relay: Relay, signal: AbortSignal): Promise<void> {
  await relay.open(signal);
  const deadline = clock.now() + TURN_LIMIT_MS;
  while (!(await relay.call("desktop.take_turn"))) {
    if (clock.now() > deadline) throw relay.server.fault(`is in use by another run, after ${seconds(TURN_LIMIT_MS)}.`);
    await clock.sleep(ASK_AGAIN_MS, signal);
  }
}

/** Ends what `--keep` left on a Cua desktop, and nothing else. */
export async function stopKeptAt(url: string): Promise<void> {
  const relay = relayAt(url, process.env);
  try {
    await takeTurn(relay, relay.lost);
    if (await relay.call("desktop.stop_kept")) return;
  } catch (error) {
    throw new UsageError(messageOf(error));
  } finally {
    await relay.close();
  }
  throw new UsageError(`Nothing at ${url} was left by --keep, so nothing was stopped.`);
}
