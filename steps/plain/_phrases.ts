import { Phrase, absent, checkFile, click, fill, press, typeText, type Meaning } from "cuestep";

// The demo's password is public. For a real one, type "$user_password": see docs/secrets.md.
const SIGNED_IN: Meaning = { actions: [typeText("demo\nstockroom\n")], cues: ["Signed in as demo"] };

function stored(name: string): Meaning {
  return { check: checkFile({ path: "~/.local/share/stockroom/items.json", contains: name }) };
}

export const PHRASES = [
  Phrase("I am signed in", () => SIGNED_IN),
  Phrase("the store should hold {string}", stored),

  Phrase("je suis identifié(e)", () => SIGNED_IN),
  Phrase("j'ajoute {int} {string} à {string}", (count: number, name: string, price: string) => [
    { actions: [press("ctrl+n")], cues: ["New item"] },
    { actions: [...fill("Name", name), ...fill("Quantity", String(count)), ...fill("Price", price), click("Save")] },
  ]),
  Phrase("la liste montre {string} à {string}", (name: string, price: string) => ({
    cues: ["Item saved", name, price],
  })),
  Phrase("aucune erreur ne s'affiche", () => ({ cues: [absent("Error")] })),
  Phrase("le stock contient {string}", stored),
];
