import path from "node:path";
import type { Dialog, ElementHandle, FileChooser } from "playwright-core";
import { Halt } from "../../base/halt.js";
import { statOrNothing, withHome } from "../../base/paths.js";
import type { Asked } from "../page.js";
import { causeOf } from "./browser.js";
import type { Question, StandIn } from "./stand-in.js";
import type { Tab } from "./tab.js";

/** The `<select>` whose list has opened. One with `appearance: base-select` draws its list in the page. */
const OPEN_SELECT = `(() => {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  const isOpen = element?.matches("select:is(:open)") && getComputedStyle(element).appearance !== "base-select";
  return isOpen ? element : null;
})()`;

interface Select {
  options: Iterable<{
    label: string;
    hidden: boolean;
    selected: boolean;
    index: number;
    matches(css: string): boolean;
  }>;
}

/** For `alert()`, `confirm()`, `prompt()`, and a page that asks whether to leave it. */
export function askInDialog(standIn: StandIn, tab: Tab, dialog: Dialog): void {
  const kind = dialog.type() as Asked;
  const [title, message] =
    kind === "beforeunload"
      ? ["Leave site?", "Changes you made may not be saved."]
      : ["This page says", dialog.message()];
  tab.block();
  standIn.ask({ kind, title, message, value: dialog.defaultValue() }, (text) => {
    tab.isBlocked = false;
    (text === undefined ? dialog.dismiss() : dialog.accept(text)).catch(() => undefined);
    return Promise.resolve(text === undefined ? undefined : kind === "prompt" ? [text] : []);
  });
}

/** A path starts at `folder`, or with `~` at the home. Several are parted by semicolons. */
export function askForFiles(standIn: StandIn, chooser: FileChooser, folder: string, home: string): void {
  const resolve = (name: string): string => path.resolve(folder, withHome(name.trim(), home));
  standIn.ask({ kind: "files", title: "Open File" }, async (text) => {
    if (!text?.trim()) return undefined;
    const files = statOrNothing(resolve(text)) ? [resolve(text)] : text.split(";").map(resolve);
    const missing = files.find((file) => !statOrNothing(file));
    if (missing) throw new Halt("target-not-found", `The file to upload, ${missing}, does not exist.`);
    await chooser.setFiles(files).catch((error: unknown) => {
      throw new Halt("target-not-found", `The page does not take ${text}: ${causeOf(error)}`);
    });
    return files;
  });
}

/** After a click: if it has opened the list of a `<select>`, closes that and asks in its place. */
export async function askForOption(standIn: StandIn, tab: Tab): Promise<void> {
  const handles = await Promise.all(tab.page.frames().map((frame) => frame.evaluateHandle(OPEN_SELECT)));
  const select: ElementHandle | undefined = handles.map((handle) => handle.asElement()).find((each) => each !== null);
  if (!select) return;
  await tab.page.keyboard.press("Escape");
  const options = await select.evaluate((element: unknown) =>
    [...(element as Select).options]
      .filter(({ hidden }) => !hidden)
      .map((option) => ({
        label: option.label,
        index: option.index,
        isSelected: option.selected,
        isDisabled: option.matches(":disabled"),
      })),
  );
  const question: Question = { kind: "options", options, under: (await select.boundingBox()) ?? undefined };
  standIn.ask(question, async (text) => {
    const option = text === undefined ? undefined : options[Number(text)];
    if (option && !option.isSelected)
      await tab.send(() => select.selectOption({ index: option.index }, { force: true }));
    return option && [option.label];
  });
}
