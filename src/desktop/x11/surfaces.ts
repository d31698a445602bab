import type { Box } from "../../base/boxes.js";
import { unlessGone, type Connection } from "./connection.js";
import { VIEWABLE, attributesOf, tree } from "./windows.js";

const INPUT_ONLY = 2;

/** Something that is drawn straight on the screen: a window with its frame, a menu or a tooltip. */
export interface Surface {
  id: number;
  box: Box;
  /** The window manager does not look after it. */
  isPopup: boolean;
}

/** From the bottom up. */
export async function listSurfaces(x: Connection): Promise<Surface[]> {
  const describe = async (id: number): Promise<Surface | undefined> => {
    const [{ mapState, klass, overrideRedirect }, { xPos, yPos, width, height, borderWidth }] = await Promise.all([
      attributesOf(x, id),
      x.size(id),
    ]);
    if (mapState !== VIEWABLE || klass === INPUT_ONLY) return undefined;
    const box = { x: xPos, y: yPos, width: width + 2 * borderWidth, height: height + 2 * borderWidth };
    return { id, box, isPopup: Boolean(overrideRedirect) };
  };
  const { children } = await tree(x, x.root);
  const surfaces = await Promise.all(children.map((id) => unlessGone(describe(id))));
  return surfaces.filter((surface) => surface !== undefined);
}
