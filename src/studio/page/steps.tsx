import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BlockState, State } from "../protocol.js";
import type { Send } from "./connection.js";

interface Props {
  state: State;
  send: Send;
}

/** The journey's steps, with a line at the place that the app has reached. */
export function Steps({ state, send }: Props): JSX.Element {
  const { blocks, cursor, whyReadOnly } = state.journey!;
  const here = useRef<HTMLLIElement>(null);
  useEffect(() => here.current?.scrollIntoView({ block: "nearest" }), [cursor, blocks.length]);

  const words =
    state.app === "running" ? "Running" : state.isTyping && state.isRecording ? "Typing" : "The app is here";
  const rows = blocks.map((block, at) => <Step key={at} {...{ state, send, block, at }} />);
  if (state.app === "ready" || state.app === "running") {
    const line = (
      <li key="here" ref={here} class="here" aria-busy={words !== "The app is here"}>
        {words}
      </li>
    );
    rows.splice(cursor, 0, line);
  }
  return (
    <section class="steps" aria-labelledby="steps-title">
      <h2 id="steps-title">Steps</h2>
      {whyReadOnly && <p class="hint">Change this journey in your editor. {whyReadOnly}</p>}
      {blocks.length === 0 && !whyReadOnly && <p class="hint">No steps yet. Use the app, and they appear here.</p>}
      <ol>{rows}</ol>
    </section>
  );
}

function Step({ state, send, block, at }: Props & { block: BlockState; at: number }): JSX.Element {
  const { version, blocks, whyReadOnly } = state.journey!;
  const { title, details, source, outcome, halt } = block;
  const [edit, setEdit] = useState<{ text: string; of: string }>();
  // The editor closes once its change has been taken, and stays open if that was refused.
  const isEditing = edit !== undefined && edit.of === source;
  useEffect(() => setEdit(undefined), [source]);
  const isBusy = state.app === "running" || state.app === "starting";
  const tool = (sign: string, name: string, isOn: boolean, onClick: () => void): JSX.Element => (
    <button
      class="tool"
      title={name}
      aria-label={`${name}: step ${at + 1}`}
      disabled={isBusy || !isOn}
      onClick={onClick}
    >
      {sign}
    </button>
  );
  const apply = (event: Event): void => {
    event.preventDefault();
    if (edit!.text === source) setEdit(undefined);
    else send({ type: "edit", version, at, source: edit!.text });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") setEdit(undefined);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply(event);
  };
  return (
    <li class={`step ${outcome?.replace(" ", "-") ?? ""}`}>
      <span class="number">{at + 1}</span>
      <div class="what">
        <p>
          {title} {outcome && <span class="outcome">{outcome}</span>}
        </p>
        {details.map((each) => (
          <code>{each}</code>
        ))}
      </div>
      <div class="tools">
        {tool("▶", "Run to here", true, () => send({ type: "run", to: at, afresh: false }))}
        {tool("✎", "Edit", source !== undefined, () => setEdit({ text: source!, of: source! }))}
        {tool("↑", "Move up", !whyReadOnly && at > 0, () => send({ type: "swap", version, at: at - 1 }))}
        {tool("↓", "Move down", !whyReadOnly && at < blocks.length - 1, () => send({ type: "swap", version, at }))}
        {tool("✕", "Delete", !whyReadOnly, () => send({ type: "remove", version, at }))}
      </div>
      {halt && <pre class="why">{halt}</pre>}
      {isEditing && (
        <form onSubmit={apply}>
          <textarea
            ref={(field) => void (edit.text === source && field?.focus())}
            aria-label={`Source of step ${at + 1}`}
            rows={Math.min(14, edit.text.split("\n").length + 2)}
            spellcheck={false}
            value={edit.text}
            onInput={(event) => setEdit({ ...edit, text: event.currentTarget.value })}
            onKeyDown={onKeyDown}
          />
          <button>Apply</button>{" "}
          <button type="button" class="secondary" onClick={() => setEdit(undefined)}>
            Cancel
          </button>
        </form>
      )}
    </li>
  );
}
