/** What one part of the corpus is made of. The parts share no font, word list or layout. */
export interface Part {
  name: string;
  seed: number;
  fonts: string[];
  /** Behind the windows, and behind toasts and suggested buttons. */
  desktops: string[];
  accents: string[];
  /** The order of a window's blocks. */
  orders: string[][];
  words: Record<"menus" | "buttons" | "things" | "states" | "goods" | "people" | "stems" | "hints" | "prose", string[]>;
}

const list = (text: string): string[] => text.trim().split(/\s*\|\s*/);

export const TUNING: Part = {
  name: "tuning",
  seed: 11,
  fonts: ["DejaVu Sans", "Liberation Sans", "Cantarell", "Liberation Serif", "DejaVu Sans Mono", "Open Sans"],
  desktops: ["#000000", "#3b6ea5", "#d8d8d8"],
  accents: ["#1a73e8", "#2e7d32", "#c62828", "#6a1b9a"],
  orders: [
    list("menus | heading | form | table | notes | toast | buttons"),
    list("menus | toast | table | heading | notes | form | buttons"),
  ],
  words: {
    menus: list("File | Edit | View | Search | Tools | Help | Window | Go | Insert | Options"),
    buttons: list(
      "OK | Cancel | Save | Apply | Delete | Open | Yes | No | Retry | Sign in | Add item | Install | Quit",
    ),
    things: list(
      "Item | Invoice | Order | Profile | Backup | Project | Message | Image | Playlist | Query | Login | Job",
    ),
    states: list(
      "saved | not saved | deleted | enabled | disabled | failed | is ready | sent | locked | was not found",
    ),
    goods: list(`Blue mug | Desk lamp | USB cable | Oil filter | Café crème | Jelly jar | Wool scarf | Ink 500 ml |
      A4 paper | Kettle | Quartz watch | Iron pan | Résumé folder | Zip ties`),
    people: list("Ada Lowell | René Ibarra | Ivan Petrov | Mia O'Neil | Li Wang | José Silva | Will Quinn | Amy Fox"),
    stems: list("report | notes | draft | photo | budget | index | config | final | backup | log | data | build"),
    hints: list("Search files | Type a name | you@example.com | Optional | Enter a city | Filter by tag | Add a note"),
    prose: list(`Your changes will be lost if you close this window without saving them first. |
      The server did not answer in time. Check your connection and try again later. |
      It looks like this folder is empty. Drop files here, or choose them from your computer. |
      A new version is available. Restart the application to finish installing the update.`),
  },
};

export const SECOND_TUNING: Part = {
  name: "tuning-2",
  seed: 29,
  fonts: ["Noto Sans", "Roboto", "Inter", "DejaVu Serif", "Liberation Mono", "Nimbus Sans"],
  desktops: ["#1d2b36", "#f0ead6", "#5e2750"],
  accents: ["#0b5cad", "#00796b", "#b3450b", "#ad1457"],
  orders: [
    list("menus | buttons | notes | table | form | toast | heading"),
    list("menus | heading | toast | form | buttons | notes | table"),
  ],
  words: {
    menus: list("Document | Format | Image | Layer | Select | Bookmarks | Settings | Run | Debug | History"),
    buttons: list("Close | Next | Back | Finish | Discard | Rename | Print | Undo | Log out | Import | Pay now | Skip"),
    things: list(
      "Ticket | Payment | Account | Contact | Upload | Device | Recipe | Booking | Issue | Track | Key | Album",
    ),
    states: list(
      "updated | not updated | removed | connected | disconnected | expired | is valid | paid | cannot be sent",
    ),
    goods:
      list(`Green tea | Floor mat | HDMI adapter | Olive oil | Pâté | Yoga block | Silk tie | Milk 2 L | B5 notebook |
      Toaster | Jigsaw puzzle | Ice tray | Purée press | Velvet box`),
    people: list(
      "Noah Billings | Chloé Martin | Ines Duarte | Tom D'Arcy | Yu Chen | André Gill | Kim Walsh | Eva Ruiz",
    ),
    stems: list("summary | letter | scan | video | ledger | main | setup | copy | archive | trace | table | release"),
    hints: list("Find in page | Your full title | name@company.org | Required | Street and number | Say something"),
    prose: list(`This action cannot be undone, and everyone in the team will lose access at once. |
      We could not verify your card. Please review the details or use another method. |
      If you continue, all selected entries are moved to the trash and kept for 30 days. |
      Two people are editing this page. Reload it to see what they have written so far.`),
  },
};

export const THIRD_TUNING: Part = {
  name: "tuning-3",
  seed: 71,
  fonts: ["Lato", "Carlito", "Noto Sans Display", "Inter Display", "Noto Serif", "P052", "Noto Mono"],
  desktops: ["#24331f", "#e4e9f2", "#7a3b12"],
  accents: ["#283593", "#00838f", "#a3321f", "#5d4037"],
  orders: [
    list("menus | form | heading | buttons | table | toast | notes"),
    list("menus | notes | toast | buttons | heading | table | form"),
  ],
  words: {
    menus: list("Catalog | Effects | Outline | Deploy | Network | Palette | Macros | Terminal | Slides | Account"),
    buttons: list(
      "Submit | Decline | Browse | Upload | Resume | Leave | Pause | Reset all | Confirm | Go back | Send | Copy",
    ),
    things: list(
      "Report | Package | Deposit | Student | Scanner | Voucher | Meeting | Draft | Rule | Lesson | Tag | Invite",
    ),
    states: list(
      "verified | not verified | restored | muted | unmuted | pending | is missing | delivered | cannot be read",
    ),
    goods: list(`Red paint | Roof tile | DVI splitter | Rye flour | Tête wrap | Yarn ball | Sun hat | Sugar 3 kg |
      A5 sketchbook | Grinder | Quince jam | Iris bulbs | Jalapeño | Écru linen`),
    people: list(
      "Owen Mills | Léa Fontaine | Ilse Berger | Pat O'Hara | Xu Lin | Joël Parry | Bill Young | Inés Vidal",
    ),
    stems: list("roster | invoice | layout | music | expense | license | import | new | history | result | map | test"),
    hints: list("Go to a folder | Pick a colour | me@mail.io | Not needed | Phone number | Ask a question"),
    prose: list(`The printer is out of paper, so your document will wait until the tray is filled. |
      This link has stopped working. Ask the person who sent it to share the file once more. |
      Your trial ends in 12 days. After that, projects stay safe but can no longer be edited. |
      Some photos could not be copied because their names are too long for the other drive.`),
  },
};

/**
 * The benchmark reports on this part. Once its mistakes have guided a change to the reader, it must be replaced.
 * bench/model/fonts.py keeps its font families out of the model's training.
 */
export const HELD_OUT: Part = {
  name: "held-out-2",
  seed: 137,
  fonts: ["Clear Sans", "PT Sans", "Oxygen-Sans", "Manrope", "Caladea", "PT Serif", "JetBrains Mono"],
  desktops: ["#102a43", "#ece4db", "#4a4e69"],
  accents: ["#1565c0", "#33691e", "#b71c1c", "#4527a0"],
  orders: [
    list("menus | table | form | toast | heading | buttons | notes"),
    list("menus | heading | notes | buttons | form | table | toast"),
  ],
  words: {
    menus: list("Library | Playback | Arrange | Filters | Display | Build | Plugins | Object | Mailbox | Chart"),
    buttons: list(
      "Accept | Ignore | Export | Refresh | Stop | Join | Archive | Clear list | Unlock | Try again | Edit | Share",
    ),
    things: list(
      "Refund | Shipment | Patient | Folder | Printer | Coupon | Event | Sensor | Member | Quote | Label | Import",
    ),
    states: list(
      "approved | not approved | renamed | blocked | unblocked | queued | is offline | applied | cannot be moved",
    ),
    goods: list(`Black ink | Door hinge | VGA switch | Oat milk | Crêpe pan | Yeast pack | Rain coat | Rice 5 kg |
      C6 envelope | Blender | Quilt cover | Ivy seeds | Piñata | Éclair tin`),
    people: list(
      "Liam Hollis | Zoé Lambert | Ingrid Olsen | Sam O'Toole | Bo Zhang | Noël Avery | Jill Moody | Ramón Gil",
    ),
    stems: list("agenda | receipt | sketch | audio | payroll | manual | export | old | journal | sample | plan | list"),
    hints: list("Jump to a line | Choose a date | team@site.net | Leave blank | Postal code | Write a reply"),
    prose: list(`The disk is almost full, so new recordings will stop when less than 2 GB is left. |
      Your session has timed out. Sign in once more to carry on from where you left off. |
      Three rows were skipped because they have no date. Fix them and run the import again. |
      Anyone with this address can view the album, but only you can add or remove pictures.`),
  },
};
