import "@picocss/pico/css/pico.css";
import { render, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Request } from "../protocol.js";
import { useConnection, type Connection } from "./connection.js";
import { Cues } from "./cues.js";
import { Home } from "./home.js";
import "./page.css";
import { Screen } from "./screen.js";
import { Steps } from "./steps.js";
import { Conflict, Toolbar } from "./toolbar.js";

const TABS = ["Use the app", "Pick a cue", "Timeline"] as const;
/** Each with Ctrl or Cmd. */
const SHORTCUTS: Record<string, Request> = {
  s: { type: "save" },
  z: { type: "undo" },
  "z+shift": { type: "redo" },
};

function Page(): JSX.Element {
  const connection = useConnection();
  const { isOpen, state, send } = connection;
  if (!state)
    return (
      <p class="empty" aria-busy="true">
        Connecting to the studio
      </p>
    );
  const { notice, journey } = state;
  return (
    <>
      {!isOpen && (
        <p class="notice error" role="alert">
          The studio does not answer. This page goes on when it does. If you have started it again, open its new link.
        </p>
      )}
      <div class="page" inert={!isOpen}>
        <header>
          <h1>
            cuestep <small>{state.project}</small>
          </h1>
          {journey && <Toolbar state={state} send={send} />}
        </header>
        {journey?.hasConflict && <Conflict state={state} send={send} />}
        {journey ? <Editor connection={connection} /> : <Home state={state} send={send} />}
        <div role="status" class="status">
          {notice && <p class={`notice ${notice.kind}`}>{notice.text}</p>}
        </div>
      </div>
    </>
  );
}

function Editor({ connection }: { connection: Connection }): JSX.Element {
  const { send } = connection;
  const state = connection.state!;
  const [tab, setTab] = useState<(typeof TABS)[number]>(TABS[0]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const request =
        event.ctrlKey || event.metaKey
          ? SHORTCUTS[event.key.toLowerCase() + (event.shiftKey ? "+shift" : "")]
          : undefined;
      const isInField = (event.target as Element).matches("input, textarea");
      if (!request || (isInField && request.type !== "save")) return;
      event.preventDefault();
      send(request);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [send]);

  const isUp = state.app === "ready" || state.app === "running";
  return (
    <main class="editor">
      <section class="view" aria-label="The app">
        <div class="bar">
          <div role="toolbar" aria-label="View">
            {TABS.map((each) => (
              <button class="tab" aria-pressed={tab === each} onClick={() => setTab(each)}>
                {each}
              </button>
            ))}
          </div>
          {state.secrets.length > 0 && (
            <select
              aria-label="Type a secret"
              disabled={state.app !== "ready"}
              value=""
              onChange={({ currentTarget }) => {
                send({ type: "typeSecret", name: currentTarget.value });
                currentTarget.value = "";
              }}
            >
              <option value="" disabled>
                Type a secret
              </option>
              {state.secrets.map((name) => (
                <option value={name}>${name}</option>
              ))}
            </select>
          )}
          <label>
            <input
              type="checkbox"
              role="switch"
              checked={state.isRecording}
              onChange={() => send({ type: "record", isOn: !state.isRecording })}
            />
            Record
          </label>
        </div>
        {tab === "Timeline" ? (
          <iframe title="Timeline" src={`/timeline${location.search}&version=${state.timeline}`} />
        ) : isUp ? (
          <Screen connection={connection} isPicking={tab === "Pick a cue"} />
        ) : (
          <p class="stage empty" aria-busy={state.app === "starting"}>
            {state.app === "starting" ? "Starting the app" : "The app is not running. Start or Run brings it up."}
          </p>
        )}
      </section>
      <aside>
        <Steps state={state} send={send} />
        <Cues connection={connection} />
      </aside>
    </main>
  );
}

render(<Page />, document.body);
