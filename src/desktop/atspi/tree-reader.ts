import { contains, middle, type Box } from "../../base/boxes.js";
import { abortable } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import type { AppWindow, Observation } from "../../evidence/observation.js";
import { noTree, type Tree, type TreeRequest } from "../../evidence/tree/tree.js";
import type { Bus, Ref } from "../dbus/bus.js";
import { REGISTRY, type Buses } from "../dbus/buses.js";
import type { TreeSource } from "../desktop.js";
import { Client } from "./client.js";
import { nodesIn, type Node } from "./node.js";
import { centred, isOfSize, placed, placementOf, surfaceOf, windowsOf, type TopLevel } from "./placement.js";
import { isAsWide, type Context } from "./quirks.js";
import { SPI } from "./roles.js";
import { howToTurnOn } from "./switches.js";
import { unchangedSince, type Walked } from "./unchanged.js";
import { Walk } from "./walk.js";
import { widgetsOf, type Root } from "./widgets.js";

const MOST_WINDOWS = 200;

/** Which processes are the app's. */
export interface AppProcesses {
  pids(): Promise<number[]>;
  /** Other programs may be on its bus. */
  readonly isShared: boolean;
}

interface Top extends TopLevel {
  ref: Ref;
  toolkit: string;
}

/** Reads an app's tree over AT-SPI. */
export class TreeReader implements TreeSource {
  readonly #toolkits = new Map<string, string>();
  readonly #pids = new WeakMap<Bus, Map<string, number | undefined>>();
  #last?: Walked & { bus: Bus; tops: Top[] };
  #advice?: string;

  constructor(
    private readonly buses: Buses,
    private readonly processes: AppProcesses,
  ) {}

  get fault(): string | undefined {
    return this.buses.fault;
  }

  async read(observation: Observation, request: TreeRequest, signal: AbortSignal): Promise<Tree> {
    if (observation.windows.length === 0) return noTree("the app has no window");
    return abortable(this.#read(observation, request), signal);
  }

  async #read(observation: Observation, request: TreeRequest): Promise<Tree> {
    const { buses, processes } = this;
    for await (const bus of buses.treeBuses(() => processes.pids())) {
      const tree = await this.#readOn(bus, observation, request);
      if (tree) return tree;
    }
    if (buses.fault) return noTree(buses.fault);
    const maps = this.#advice ? [] : (await processes.pids()).map((pid) => buses.machine.read(`/proc/${pid}/maps`));
    return noTree((this.#advice ??= howToTurnOn((await Promise.all(maps)).join())));
  }

  /** Nothing if none of the app's windows is on this bus. */
  async #readOn(bus: Bus, observation: Observation, request: TreeRequest): Promise<Tree | undefined> {
    const client = new Client(bus);
    const nodes: Node["children"] = [];
    let tops: Top[] = [];
    let scale = 1;
    let gap: string | undefined;
    try {
      const last = this.#last?.bus === bus ? this.#last : undefined;
      const unchanged = last ? unchangedSince(last, observation, request) : new Map<string, Node>();
      // If any node is as it was, so are the windows.
      tops = unchanged.size > 0 ? last!.tops : await this.#tops(client);
      const windows = windowsOf(tops, observation);
      if (!windows.some(Boolean)) return undefined;
      const framed = observation.windows.map((window) => surfaceOf(observation, window));
      const popups = [...(observation.surfaces ?? []).keys()].filter((at) => !framed.includes(at));
      const contexts = contextsOf(tops, windows, observation, popups);
      scale = contexts.find(Boolean)?.placement.scale ?? 1;
      const walk = new Walk(client, observation, request, popups, byKey(last?.roots), unchanged);
      // A window comes before the menus, which are in its tree too and are known there by what opened them.
      for (const isWindow of [true, false]) {
        const some = [...tops.keys()].filter((at) => contexts[at] && Boolean(windows[at]) === isWindow);
        await Promise.all(some.map((at) => walk.visit(tops[at]!.ref, contexts[at]!, nodes, at)));
      }
      for (const [at, window] of windows.entries()) if (window && nodes[at]) cover(nodes[at], window);
      gap = walk.gap ?? missingWindow(observation, windows) ?? missingPage(tops, nodes);
    } catch (error) {
      gap = messageOf(error);
    } finally {
      client.stop("the walk is over");
    }
    const roots = tops.flatMap(({ toolkit }, at): Root[] =>
      nodes[at] ? [{ node: nodes[at], isGtk4: isGtk4(toolkit), falseIndent: falseIndentOf(toolkit) * scale }] : [],
    );
    const tree = { widgets: widgetsOf(roots), gap };
    this.#last = { bus, tops, observation, request, tree, roots: roots.map(({ node }) => node) };
    return tree;
  }

  async #tops(client: Client): Promise<Top[]> {
    const apps = await this.#apps(client);
    return (await Promise.all(apps.map((app) => this.#topsOf(client, app)))).flat();
  }

  async #apps(client: Client): Promise<Ref[]> {
    const { bus } = client;
    const apps = await client.children(REGISTRY);
    if (!this.processes.isShared) return apps;
    const known = this.#pids.get(bus) ?? new Map<string, number | undefined>();
    this.#pids.set(bus, known);
    for (const { owner } of apps.filter((app) => !known.has(app.owner)))
      known.set(owner, (await bus.askDaemon<[number]>("GetConnectionUnixProcessID", "s", owner))?.[0]);
    const own = await this.processes.pids();
    return apps.filter(({ owner }) => own.includes(known.get(owner)!));
  }

  async #topsOf(client: Client, app: Ref): Promise<Top[]> {
    const [toolkit, children] = await Promise.all([
      this.#toolkits.get(app.owner) ?? client.toolkit(app),
      client.children(app),
    ]);
    this.#toolkits.set(app.owner, toolkit);
    const tops = children.slice(0, MOST_WINDOWS).map(async (ref): Promise<Top[]> => {
      if (!(await client.states(ref))?.has("showing")) return [];
      const [name, extents] = await Promise.all([
        client.name(ref),
        client.extents(ref, isGtk4(toolkit) ? "window" : "screen"),
        // Chromium takes this question as the sign of an assistive tool, and only then tells of its pages.
        isChromium(toolkit) && client.attributes(ref),
      ]);
      return [{ ref, toolkit, name, extents, hasAnyScale: isQt(toolkit) }];
    });
    return (await Promise.all(tops)).flat();
  }
}

/** A field is left out, since it changes its role when it starts to mask its text. */
function byKey(roots: readonly Node[] = []): Map<string, Node> {
  const nodes = [...roots, ...roots.flatMap(nodesIn)].filter(({ role }) => role !== "textbox");
  return new Map(nodes.map((node) => [node.key, node]));
}

/** How to walk each top-level node. One that is neither a window nor a pop-up of the observation gets nothing. */
function contextsOf(
  tops: readonly Top[],
  windows: readonly (AppWindow | undefined)[],
  observation: Observation,
  popups: readonly number[],
): (Context | undefined)[] {
  const placements = tops.map((top, at) => windows[at] && placementOf(top, windows[at], observation));
  const scale = placements.find(Boolean)?.scale ?? 1;
  const isOnWayland = observation.windows.some(({ measuredFrom }) => measuredFrom);
  return tops.map(({ toolkit, extents }, at) => {
    const window = windows[at];
    const placement = placements[at] ?? { scale, x: 0, y: 0 };
    const origin = isGtk4(toolkit) ? ("window" as const) : ("screen" as const);
    const common = {
      placement,
      origin,
      isGtk4: isGtk4(toolkit),
      isOldGtk4: /^gtk 4\.\d\./i.test(toolkit),
      isJava: /^j2se/i.test(toolkit),
      isQt: isQt(toolkit),
      isOnWayland,
      mayFloat: !window,
    };
    if (window) return { ...common, clip: window, surface: surfaceOf(observation, window) };
    const { surfaces = [] } = observation;
    const isAround = (index: number): boolean => contains(surfaces[index]!, middle(placed(extents, placement)));
    // Java adds the corner of a menu to that of its submenu, which is then known only by its size.
    const isAlike = (surface: Box): boolean =>
      isOnWayland
        ? isAsWide(placed(extents, placement), surface, scale)
        : common.isJava && isOfSize(surface, extents, scale);
    const alike = popups.filter((index) => isAlike(surfaces[index]!));
    const surface = alike.find(isAround) ?? alike.at(-1) ?? popups.find(isAround);
    if (surface === undefined) return undefined;
    const clip = surfaces[surface]!;
    return { ...common, clip, surface, placement: alike.length > 0 ? centred(extents, clip, scale) : placement };
  });
}

/** A window's node is given that window's box, which not every toolkit knows. */
function cover(node: Node, { x, y, width, height, title = "" }: AppWindow): void {
  node.box = { x, y, width, height };
  node.inView = node.box;
  node.name = title || node.name;
}

function missingWindow({ windows }: Observation, found: readonly (AppWindow | undefined)[]): string | undefined {
  const missing = windows.find((window) => !found.includes(window));
  return missing && `the window "${missing.title ?? ""}" is not in the app's tree`;
}

function missingPage(tops: readonly Top[], nodes: Node["children"]): string | undefined {
  if (!tops.some(({ toolkit }) => isChromium(toolkit))) return undefined;
  const pages = nodes.flatMap((node) => (node ? nodesIn(node) : [])).filter(({ spiRole }) => spiRole === SPI.webPage);
  const isThere =
    pages.length > 0 &&
    pages.every(({ states }) => !states.has("busy")) &&
    pages.some(({ children }) => children.length > 0);
  return isThere ? undefined : "the app's page is not in its tree. Start it with --force-renderer-accessibility";
}

function isGtk4(toolkit: string): boolean {
  return /^gtk 4/i.test(toolkit);
}

/** GTK 3 counts a tree's expander twice, so its first column is said to start this far into its text. */
function falseIndentOf(toolkit: string): number {
  return /^gtk 3/i.test(toolkit) ? 18 : 0;
}

function isQt(toolkit: string): boolean {
  return /^qt /i.test(toolkit);
}

function isChromium(toolkit: string): boolean {
  return /^chromium/i.test(toolkit);
}
