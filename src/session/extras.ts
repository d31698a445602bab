import { isDeepStrictEqual } from "node:util";
import { clock } from "../base/clock.js";
import type { OpenDesktop } from "../desktop/desktop.js";
import { TREE, serves, type Needs } from "../evidence/needs.js";
import { isSameObservation, type Observation } from "../evidence/observation.js";
import { noTree, type Tree, type TreeRequest } from "../evidence/tree/tree.js";

/** How long a tree stands for a screen that has not changed, and has been sent no input. */
export const FRESH_MS = 500;
const TREE_OFF = "the app's tree is off. Leave `tree: false` out of its App";

interface TreeRead {
  observation: Observation;
  request: TreeRequest;
  startedAt: number;
  tree: Promise<Tree>;
}

/** What an observation has besides the screen: the tree, the clipboard and notifications. */
export class Extras {
  /** The tree has settled a reading, so it is worth asking whenever a wanted text is not read. */
  hasWitnessed = false;
  #last?: TreeRead;
  /** The number of the last notification that a verdict has had, and of the last that is no longer news. */
  #judged = 0;
  #stale = 0;
  #clipboardTurn: Promise<unknown> = Promise.resolve();

  constructor(private readonly desktop: Pick<OpenDesktop, "tree" | "readClipboard" | "notifications">) {}

  get isTreeQuick(): boolean {
    return this.desktop.tree?.isQuick ?? false;
  }

  /** `at` is when the observation was taken. A tree that has been read since then is not read again. */
  async addTo(
    observation: Observation,
    needs: Needs,
    signal: AbortSignal,
    at = clock.now(),
    freshMs = FRESH_MS,
  ): Promise<Observation> {
    const [tree, clipboard] = await Promise.all([
      needs.tree && this.#tree(observation, needs.tree, signal, at, freshMs),
      needs.clipboard ? this.#clipboard() : undefined,
    ]);
    const notifications = this.desktop.notifications?.()?.filter(({ number }) => number > this.#stale);
    return { ...observation, tree, clipboard, notifications };
  }

  async quickTree(observation: Observation, signal: AbortSignal): Promise<Tree | undefined> {
    return observation.tree ?? (this.isTreeQuick ? (await this.addTo(observation, TREE, signal)).tree : undefined);
  }

  /** The app has been sent input, which can change its tree and no pixel. */
  forgetTree(): void {
    this.#last = undefined;
  }

  noteVerdict(): void {
    this.#judged = this.desktop.notifications?.()?.at(-1)?.number ?? 0;
  }

  /** A notification that came before the last verdict says nothing of the next action. */
  noteAction(): void {
    this.#stale = this.#judged;
  }

  #tree(
    observation: Observation,
    request: TreeRequest,
    signal: AbortSignal,
    at: number,
    freshMs: number,
  ): Promise<Tree> {
    const last = this.#last;
    if (last && (this.desktop.tree?.isWhole || serves(last.request, request))) {
      const isFresh = at - last.startedAt < freshMs && isSameObservation(last.observation, observation);
      // The tree as it was at that moment cannot be had any more, and reading again would only get a later one.
      const isLater = last.startedAt >= at && isDeepStrictEqual(last.observation.surfaces, observation.surfaces);
      if (isFresh || isLater) return last.tree;
    }
    const tree = this.desktop.tree?.read(observation, request, signal) ?? Promise.resolve(noTree(TREE_OFF));
    this.#last = { observation, request, startedAt: clock.now(), tree };
    tree.catch(() => this.forgetTree());
    return tree;
  }

  #clipboard(): Promise<Observation["clipboard"]> {
    const copied = this.#clipboardTurn.then(
      () => this.desktop.readClipboard?.() ?? { unknown: "this desktop's clipboard cannot be read" },
    );
    this.#clipboardTurn = copied.catch(() => undefined);
    return copied;
  }
}
