import type { Role } from "../../dsl/widgets.js";
import { showsDots } from "../../evidence/targets/field-content.js";
import type { Frame } from "../../evidence/types.js";
import type { Ref } from "../dbus/bus.js";
import type { Client } from "./client.js";
import { ownName } from "./names.js";
import type { Details, Node } from "./node.js";
import { HOLDS_VALUE, type Roles } from "./parts.js";
import { SPI, roleOf } from "./roles.js";

const LABELLED: Roles = [...HOLDS_VALUE, "list", "table", "tree", "checkbox", "switch", "radio", "group"];
const HINTED: Roles = [...HOLDS_VALUE, "button", "checkbox", "switch", "radio", "img", "tab"];
/** Some toolkits give these a text and no name. */
const WORDED: Roles = ["text", "cell", "status", "heading", "link", "listitem", "columnheader", "rowheader"];

/** In a document, these can have a name that is not their text: a cell its address, or a button an `aria-label`. */
const NAMED_APART: Roles = ["cell", "link", "button", "tab", "menuitem"];

/** Asks a node for its label, hint and value, where its role has any. */
export async function detailsOf(
  client: Client,
  ref: Ref,
  node: Node,
  frame: Frame,
  isInDocument: boolean,
): Promise<Details> {
  const { role, name } = node;
  const needsLabel = role === "combobox" || (ownName(node) === "" && LABELLED.includes(role));
  const needsContent =
    HOLDS_VALUE.includes(role) ||
    (name === "" && WORDED.includes(role)) ||
    (isInDocument && NAMED_APART.includes(role));
  const [label, hint, content] = await Promise.all([
    needsLabel ? labelOf(client, ref) : undefined,
    HINTED.includes(role) && ownName(node) === "" ? hintOf(client, ref, role) : undefined,
    needsContent ? contentOf(client, ref, node, frame) : undefined,
  ]);
  return { label, hint, ...content };
}

async function labelOf(client: Client, ref: Ref): Promise<string> {
  const labels = await client.labels(ref);
  const texts = labels.slice(0, 3).map(async (label) => {
    const [spiRole, name] = await Promise.all([client.role(label), client.name(label)]);
    // Qt has a group box label all that is in it.
    return roleOf(spiRole) === "text" ? name : "";
  });
  return (await Promise.all(texts)).join(" ").trim();
}

async function hintOf(client: Client, ref: Ref, role: Role | undefined): Promise<string> {
  const attributes = role === "textbox" ? await client.attributes(ref) : {};
  return attributes["placeholder-text"] || attributes.placeholder || client.name(ref, "Description");
}

async function contentOf(client: Client, ref: Ref, { role, spiRole, inView }: Node, frame: Frame): Promise<Details> {
  // GTK 4 gives a field that masks its text the role of any other, and tells that text to whoever asks.
  if (spiRole === SPI.password || (role === "textbox" && showsDots(frame, inView))) return { isPassword: true };
  const has = await client.has(ref);
  const [text, number, choice] = await Promise.all([
    has.text ? client.text(ref) : undefined,
    has.number && HOLDS_VALUE.includes(role) && role !== "combobox" ? client.number(ref) : undefined,
    role === "combobox" ? choiceOf(client, ref, has.choice) : undefined,
  ]);
  return { text, number, choice };
}

/** A web page keeps the choice in the closed list that is the combobox's child. */
async function choiceOf(client: Client, ref: Ref, hasOwn: boolean): Promise<string | undefined> {
  const own = hasOwn ? await client.chosen(ref) : undefined;
  const list = own || (await client.childCount(ref)) === 0 ? undefined : await client.child(ref, 0);
  const chosen = own ?? (list && (await client.has(list)).choice ? await client.chosen(list) : undefined);
  return chosen && client.name(chosen);
}
