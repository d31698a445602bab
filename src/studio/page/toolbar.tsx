import type { JSX } from "preact";
import type { Request, State } from "../protocol.js";
import type { Send } from "./connection.js";

interface Props {
  state: State;
  send: Send;
}

/** The buttons that run the journey, and those that save it. */
export function Toolbar({ state: { app, journey }, send }: Props): JSX.Element {
  const { name, isSaved, canUndo, canRedo, cursor, blocks, hasConflict } = journey!;
  const isIdle = app === "ready" || app === "stopped";
  const canGoOn = app === "ready" && cursor < blocks.length;
  const button = (
    words: string,
    about: string,
    isOn: boolean,
    request: Request,
    kind = "outline secondary",
  ): JSX.Element => (
    <button class={kind} title={about} disabled={!isOn} onClick={() => isMeant(request) && send(request)}>
      {words}
    </button>
  );
  return (
    <>
      {button("Journeys", "Close this journey, and list the project's", isIdle, { type: "close" })}
      <p class="name">
        {name} {!isSaved && <small>not saved</small>}
      </p>
      <div role="toolbar" aria-label="Run">
        {button("Run", "Save, and run from the start", isIdle && blocks.length > 0, { type: "run", afresh: true }, "")}
        {app === "running"
          ? button("Pause", "Pause after this step", true, { type: "pause" })
          : button("Continue", "Save, and go on from where the app is", canGoOn, { type: "run", afresh: false })}
        {button("Step", "Save, and run the next step", canGoOn, { type: "step" })}
        {button(app === "stopped" ? "Start" : "Restart", "Start the app afresh", isIdle, { type: "restart" })}
        {button("Stop", "Stop the app", app !== "stopped", { type: "stop" })}
      </div>
      <div role="toolbar" aria-label="File">
        {button("Undo", "Ctrl+Z", isIdle && canUndo, { type: "undo" })}
        {button("Redo", "Ctrl+Shift+Z", isIdle && canRedo, { type: "redo" })}
        {button("Discard", "Give up what is not saved", isIdle && !isSaved, { type: "discard" })}
        {button("Save", "Ctrl+S", isIdle && !hasConflict, { type: "save" }, isSaved ? undefined : "")}
      </div>
    </>
  );
}

function isMeant({ type }: Request): boolean {
  return type !== "discard" || confirm("Discard the changes that are not saved? That cannot be undone.");
}

/** What can be done when an editor has changed the same lines. */
export function Conflict({ state: { journey }, send }: Props): JSX.Element {
  const saveAs = (event: SubmitEvent): void => {
    event.preventDefault();
    send({ type: "saveAs", name: new FormData(event.target as HTMLFormElement).get("name") as string });
  };
  return (
    <form class="notice warning" onSubmit={saveAs}>
      <span role="alert">
        An editor has changed the same lines of this file. Save yours under another name, or discard them.
      </span>
      <input name="name" aria-label="Another name" defaultValue={journey!.name.replace(/(?=\.\w+$)/, "_2")} />
      <button>Save as</button>
    </form>
  );
}
