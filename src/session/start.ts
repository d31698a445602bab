import type { DesktopOptions } from "../desktop/desktop.js";
import { desktopFor, type DesktopChoice } from "../desktop/registry.js";
import { createReader } from "../evidence/ocr/reader.js";
import { picturesIn } from "../evidence/pictures/files.js";
import type { Reader } from "../evidence/types.js";
import type { Secrets } from "../secrets/secrets.js";
import { AppSession } from "./app-session.js";

export interface SessionOptions extends Pick<DesktopOptions, "app" | "onAppOutput" | "onWarning"> {
  flags: DesktopChoice;
  /** Every secret that an action may name. */
  secrets: Secrets;
  /** Where pictures and language packages are looked for. */
  dir: string;
  signal: AbortSignal;
  /** One that outlives the session. */
  reader?: Reader;
}

/** A session with a desktop of its own. It is not open yet. */
export async function createSession(options: SessionOptions): Promise<AppSession> {
  const { flags, secrets, dir, signal, reader: given, ...needs } = options;
  const { app } = needs;
  const desktop = await desktopFor(flags, { ...needs, secrets: secrets.values, seedHome: app?.home });
  const reader = given ?? createReader({ lang: app?.lang, from: [dir] });
  const pictures = picturesIn(dir);
  const closeRest = given ? undefined : (): Promise<void> => reader.close();
  return new AppSession({ desktop, reader, closeRest, secrets, pictures, signal, startMs: app?.startMs });
}

/** The same, with the app drawn and still. */
export async function startSession(options: SessionOptions): Promise<AppSession> {
  const session = await createSession(options);
  try {
    await session.open();
    await session.launch();
    return session;
  } catch (error) {
    const cause = session.causeOf(error);
    await session.close();
    throw cause;
  }
}

/** Starts a session for some work, and closes it however that ends. */
export async function withSession<T>(options: SessionOptions, work: (session: AppSession) => Promise<T>): Promise<T> {
  const session = await startSession(options);
  try {
    return await work(session);
  } catch (error) {
    throw session.causeOf(error);
  } finally {
    await session.close();
  }
}
