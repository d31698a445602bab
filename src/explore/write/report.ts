import path from "node:path";
import { portablePath, shortPath } from "../../base/paths.js";
import { oneLine, plural, shellLine } from "../../base/text.js";
import { fenced } from "../../outputs/words.js";
import type { Finding } from "../findings.js";
import type { Flow } from "../flows.js";
import { IN_FILE_CHOOSER } from "../safety.js";
import type { SourceString } from "../source/strings.js";
import type { Area, ControlEntry } from "./areas.js";

const MOST_LISTED = 200;
const STATUS: Record<Flow["status"], string> = {
  passed: "passed",
  failed: "left out: its replay failed",
  "not-replayed": "not replayed",
  "not-tried": "not tried: from the source",
};

export interface Facts {
  root: string;
  title: string;
  /** A sentence on how far it got. */
  summary: string;
  areas: Area[];
  flows: Flow[];
  findings: Finding[];
  journeys: { folder: string; count: number };
  unseen?: SourceString[];
  warnings: string[];
}

/** `UAT_REPORT.md`. All that comes from the app stays text. */
export function reportOf(facts: Facts): string {
  const { root, areas, flows, findings, journeys, unseen } = facts;
  const link = (file: string): string => encodeURI(portablePath(file, root));
  const fileLink = (file?: string): string => (file ? `[${text(path.basename(file))}](${link(file)})` : "");
  const controlsBy = (isMeant: (control: ControlEntry) => boolean, row: (control: ControlEntry) => string): string[] =>
    areas.flatMap(({ name, controls }) => {
      const meant = controls.filter(isMeant);
      return meant.length > 0 ? [`- **${text(name)}**: ${meant.map(row).join(", ")}`] : [];
    });
  const nameOf = ({ role, name }: ControlEntry): string => (name ? `${text(name)} (${role})` : `a ${role}`);
  const findingOf = ({ kind, detail, status, steps, stepfile, gif, log }: Finding, at: number): string[] => [
    `### ${at + 1}. ${kind}${status === "confirmed" ? "" : " (not replayed)"}`,
    fenced(detail),
    steps.map((step, n) => `${n + 1}. ${text(step)}`).join("\n") || "It is on the first screen.",
    gif ? `![Before and after](${link(gif)})` : "",
    `Step file: ${fileLink(stepfile)}`,
    log
      ? fenced(
          `cuestep prompt ${shellLine([shortPath(log)])}\ncuestep cycle ${shellLine([shortPath(stepfile!)])}`,
          "sh",
        )
      : "",
  ];
  const areaOf = ({ name, screens }: Area): string[] => {
    const rows = flows
      .filter(({ area }) => area === name)
      .map((flow) => [
        text(flow.name),
        flow.kind.replace("-", " "),
        flow.steps.map(text).join(" → "),
        STATUS[flow.status],
        fileLink(flow.stepfile),
      ]);
    const shown = screens.map((each) => (each.picture ? `[${text(each.name)}](${each.picture})` : text(each.name)));
    return [
      `### ${text(name)}`,
      shown.length > 0 ? `Screens: ${shown.join(", ")}` : "",
      table(["Flow", "Kind", "Steps", "Status", "Step file"], rows),
    ];
  };
  const kept = findings.filter(({ status }) => status !== "not-reproduced");
  const lost = findings.filter((each) => !kept.includes(each));
  const held = areas.flatMap(({ name, controls }) =>
    controls
      .filter(({ heldBack }) => heldBack && heldBack !== IN_FILE_CHOOSER)
      .map((each) => [text(name), nameOf(each), each.heldBack!]),
  );
  const parts = [
    [
      `# ${text(facts.title)}: what it does, and what is wrong`,
      facts.summary,
      ...facts.warnings.map((each) => `Warning: ${text(each)}`),
    ],
    ["## Findings", ...(kept.length > 0 ? kept.flatMap(findingOf) : ["None."])],
    section(
      "Seen once, and not on a fresh desktop",
      lost.map(({ kind, detail }) => `- ${kind}: ${text(detail)}`).join("\n"),
    ),
    ["## Map", "![The screens, and the way to each](map.png)"],
    ["## Areas", ...areas.flatMap(areaOf)],
    section(
      "Not pressed",
      table(["Area", "Control", "Why"], held),
      "`--allow TEXT` lets it press what sounds destructive or outward. No file chooser is ever confirmed.",
    ),
    section(
      "Not reached",
      controlsBy(({ tried, heldBack }) => !tried && !heldBack, nameOf).join("\n"),
      "These were disabled, or the time was up.",
    ),
    section(
      "Controls that no journey touches",
      controlsBy(({ touched, name, heldBack }) => !touched && name !== "" && heldBack !== IN_FILE_CHOOSER, nameOf).join(
        "\n",
      ) || "None.",
      `By the targets of ${plural(journeys.count, "journey")} for this app in ${text(journeys.folder)}. A control that a journey works by keys alone is listed too.`,
    ),
    unseen
      ? section(
          "Strings that were never on the screen",
          table(
            ["Text", "Place"],
            unseen.slice(0, MOST_LISTED).map((each) => [text(each.text), text(`${each.file}:${each.line}`)]),
          ) || "None.",
          `\`unseen-strings.json\` has all ${unseen.length}.`,
        )
      : [],
  ];
  return `${parts.flat().filter(Boolean).join("\n\n")}\n`;
}

function section(title: string, body: string, note = ""): string[] {
  return body ? [`## ${title}`, note, body] : [];
}

function table(head: string[], rows: string[][]): string {
  return rows.length === 0
    ? ""
    : [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function text(words: string): string {
  return oneLine(words).replaceAll(/[\\`*_[\]<>|&~$#!@]|:(?=\/\/)/g, "\\$&");
}
