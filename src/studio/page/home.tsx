import type { JSX } from "preact";
import type { State } from "../protocol.js";
import type { Send } from "./connection.js";

/** With no journey open: the project's journeys, and a form for a new one. */
export function Home({ state, send }: { state: State; send: Send }): JSX.Element {
  const { journeys } = state;
  const isStarting = state.app === "starting";
  const create = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    send({ type: "create", name: form.get("name") as string, start: form.get("start") as string });
  };
  return (
    <main class="home">
      <article>
        <h2>New journey</h2>
        <form onSubmit={create}>
          <label>
            The app's command, or its URL
            <input name="start" placeholder="./my-app" autocomplete="off" spellcheck={false} autofocus />
          </label>
          <label>
            File
            <input name="name" defaultValue="steps/journey.ts" required autocomplete="off" spellcheck={false} />
            <small>A .ts step file, or a .feature file in plain language.</small>
          </label>
          <button disabled={isStarting} aria-busy={isStarting}>
            {isStarting ? "Starting the app" : "Start the app"}
          </button>
          {isStarting && (
            <button type="button" class="secondary" onClick={() => send({ type: "stop" })}>
              Cancel
            </button>
          )}
        </form>
      </article>
      <article>
        <h2>Journeys</h2>
        {journeys.length === 0 && <p class="hint">This project has none yet.</p>}
        <ul>
          {journeys.map(({ name, nth, title }) => (
            <li>
              <button class="tool" disabled={isStarting} onClick={() => send({ type: "open", name, nth })}>
                {name} {title && <small>{title}</small>}
              </button>
            </li>
          ))}
        </ul>
      </article>
    </main>
  );
}
