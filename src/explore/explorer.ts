import type { Atlas, Untried } from "./atlas.js";
import type { Driver, Outcome } from "./driver.js";
import { fieldsOf, type Move, type Path } from "./moves.js";
import { distanceFrom, routeFrom, waysOut } from "./route.js";

/** After so many moves the app is started afresh, so that a fault's history is short enough to replay. */
const LONGEST_HISTORY = 80;
const MOST_WAYS_OUT = 5;

/** What one desktop did towards one untried move. */
interface Attempt {
  /** Of the moves on the way, each with the history that ends with it. */
  onTheWay: { outcome: Outcome; history: Path }[];
  reached?: { outcome: Outcome; history: Path };
}

/**
 * Tries what is untried until nothing is, or `shouldStop` says so. The desktops go in rounds, and their results are
 * taken in in order, so that what is tried next never depends on which was the quicker.
 */
export async function exploreAll(
  atlas: Atlas,
  drivers: readonly Driver[],
  { url, shouldStop }: { url?: string; shouldStop: () => boolean },
): Promise<void> {
  const [first] = drivers as [Driver];
  const faults = await first.restart();
  atlas.begin(first.sight, faults);
  while (!shouldStop()) {
    const chosen = new Map<Untried, Driver>();
    for (const driver of drivers) {
      const next = cheapest(atlas, driver, chosen);
      if (next) chosen.set(next, driver);
    }
    if (chosen.size === 0) return;
    const attempts = await Promise.allSettled([...chosen].map(([next, driver]) => attempt(atlas, driver, next, url)));
    for (const [at, untried] of [...chosen.keys()].entries()) {
      const result = attempts[at]!;
      if (result.status === "fulfilled") takeIn(atlas, untried, result.value);
    }
    for (const result of attempts) if (result.status === "rejected") throw result.reason;
  }
}

function cheapest(atlas: Atlas, driver: Driver, chosen: ReadonlyMap<Untried, Driver>): Untried | undefined {
  const here = driver.isUsable ? driver.sight.shape : atlas.screens[0]!.shape;
  let best: { untried?: Untried; price: number } = { price: Infinity };
  for (const untried of atlas.untried) {
    const least = chosen.has(untried) ? Infinity : atlas.priceOf(untried);
    const price = least < best.price ? least + distanceFrom(here, untried) : Infinity;
    if (price < best.price) best = { untried, price };
  }
  return best.untried;
}

function takeIn(atlas: Atlas, untried: Untried, { onTheWay, reached }: Attempt): void {
  for (const { outcome, history } of onTheWay) atlas.noteOnTheWay(outcome, history);
  if (reached) atlas.note(untried, reached.outcome, reached.history);
  else if (++untried.misses > 1) atlas.untried.delete(untried);
}

/** Goes to an untried move from where the app is, or after a miss from a fresh start, and makes it. */
async function attempt(atlas: Atlas, driver: Driver, untried: Untried, url?: string): Promise<Attempt> {
  const onTheWay: Attempt["onTheWay"] = [];
  const make = async (move: Move): Promise<Attempt["onTheWay"][number]> => {
    const outcome = await driver.make(move);
    return { outcome, history: [...driver.history] };
  };
  // What a form says of one filling must not be left over from the last.
  const isRefill = driver.history.some(
    ({ move }) => fieldsOf(move) !== "" && fieldsOf(move) === fieldsOf(untried.move),
  );
  const isFresh = isRefill || untried.misses > 0 || driver.history.length >= LONGEST_HISTORY;
  const left = new Set<string>();
  let route: Move[] | undefined;
  while (driver.isUsable && !isFresh && !(route = routeFrom(driver.sight.shape, untried))) {
    const idOf = ({ key }: Move): string => `${atlas.screenLike(driver.sight.shape)?.number} ${key}`;
    const way = waysOut(driver.sight, url).find((move) => !left.has(idOf(move)));
    if (!way || left.size >= MOST_WAYS_OUT) break;
    left.add(idOf(way));
    onTheWay.push(await make(way));
  }
  if (!route) {
    await driver.restart(atlas.screens[0]!.shape);
    route = [...untried.path.map(({ move }) => move), untried.move];
  }
  for (const move of route.slice(0, -1)) {
    const made = await make(move);
    onTheWay.push(made);
    if (!made.outcome.sight || made.outcome.isMissed) return { onTheWay };
  }
  const reached = await make(untried.move);
  return reached.outcome.isMissed ? { onTheWay } : { onTheWay, reached };
}
