// The start of a connection, by section 7.1 of RFC 6143.
import { createCipheriv } from "node:crypto";
import type { Size } from "../../base/boxes.js";
import { numbers, type Wire } from "./wire.js";

const NO_SECURITY = 1;
const PASSWORD = 2;
const LONGEST_TEXT = 4096;
const SHARED = 1;

/** Signs in, and gives the screen's size. An error's message goes on from the server's name. */
export async function shakeHands(wire: Wire, password: string | undefined): Promise<Size> {
  const [, major, given] = /^RFB (\d{3})\.(\d{3})\n$/.exec((await wire.read(12)).toString("latin1")) ?? [];
  if (!major) throw new Error("does not speak VNC. Check its port");
  // Apple's says 3.889, and RealVNC's 4 or 5. All of them take 3.8.
  const minor = Number(major) > 3 || Number(given) >= 8 ? 8 : Number(given) === 7 ? 7 : 3;
  wire.write(Buffer.from(`RFB 003.00${minor}\n`));

  const offered = minor === 3 ? [await wire.number(4)].filter(Boolean) : [...(await wire.read(await wire.number(1)))];
  if (offered.length === 0) throw new Error(`refused the connection: ${await textOn(wire)}`);
  const way = [NO_SECURITY, PASSWORD].find((each) => offered.includes(each));
  if (!way)
    throw new Error(
      `takes no plain VNC password, only the security types ${offered.join(", ")}. Allow one in its settings`,
    );
  if (way === PASSWORD && password === undefined)
    throw new Error("wants a password. Store it as the secret vnc_password, or set CUESTEP_SECRET_VNC_PASSWORD");
  if (minor > 3) wire.write(numbers(1, way));
  if (way === PASSWORD) wire.write(answerTo(await wire.read(16), password!));
  if ((way === PASSWORD || minor === 8) && (await wire.number(4)) !== 0)
    throw new Error(`refused the password in the secret vnc_password${minor === 8 ? ` (${await textOn(wire)})` : ""}`);

  wire.write(numbers(1, SHARED));
  const size = { width: await wire.number(2), height: await wire.number(2) };
  // Its pixel format, which the client replaces, and its name.
  await wire.read(16);
  await textOn(wire);
  return size;
}

async function textOn(wire: Wire): Promise<string> {
  const length = await wire.number(4);
  if (length > LONGEST_TEXT) throw new Error("sent a text that is too long to be one");
  return (await wire.read(length)).toString();
}

/** DES, keyed by the password's first eight bytes with the bits of each reversed. Triple DES with one key is DES. */
function answerTo(challenge: Buffer, password: string): Buffer {
  const key = Buffer.alloc(8);
  key.write(password);
  const reversed = key.map((byte) => parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2));
  return createCipheriv("des-ede3-ecb", Buffer.concat([reversed, reversed, reversed]), null).update(challenge);
}
