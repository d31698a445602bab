import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Connection } from "./connection.js";

/** Suggested cues, and a field in which to try a cue or a target. */
export function Cues({ connection: { state, probed, send } }: { connection: Connection }): JSX.Element {
  const [source, setSource] = useState("");
  const { app, suggestions, journey } = state!;
  const isReady = app === "ready";
  // The screen has changed whenever one of these has.
  useEffect(() => send({ type: "probe", source }), [source, app, suggestions.join(), journey!.version]);

  const answer = source.trim() === "" ? undefined : probed;
  const place = answer?.place;
  const add = (event: Event): void => {
    event.preventDefault();
    send({ type: "addCue", source });
    setSource("");
  };
  const click = (): void => {
    const point = { x: Math.round(place!.x + place!.width / 2), y: Math.round(place!.y + place!.height / 2) };
    send({ type: "input", input: { type: "click", point, how: "left", modifiers: [] } });
    setSource("");
  };
  return (
    <section class="cues" aria-labelledby="cues-title">
      <h2 id="cues-title">
        Cues <small>end the step that you are writing</small>
      </h2>
      {isReady && suggestions.length > 0 ? (
        <div class="suggestions" role="toolbar" aria-label="Suggested cues">
          {suggestions.map((each) => (
            <button
              key={each}
              class="outline"
              title={`Add ${each}`}
              onClick={() => send({ type: "addCue", source: each })}
            >
              {each}
            </button>
          ))}
        </div>
      ) : (
        <p class="hint">What an action changes is suggested here.</p>
      )}
      <form onSubmit={add}>
        <input
          id="probe"
          aria-label="Try a cue or a target"
          placeholder="Try a cue or target"
          autocomplete="off"
          spellcheck={false}
          value={source}
          onInput={(event) => setSource(event.currentTarget.value)}
        />
        <button disabled={!isReady || source.trim() === "" || (answer?.source === source && !answer.isCue)}>
          Add cue
        </button>
        <button type="button" class="secondary" disabled={!isReady || !place} onClick={click}>
          Click it
        </button>
      </form>
      <div role="status">
        {answer?.findings.map(({ isGood, text }) => (
          <p class={isGood ? "good" : "bad"}>{text}</p>
        ))}
      </div>
    </section>
  );
}
