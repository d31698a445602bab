import path from "node:path";

const python = (file: string): string[] => ["/usr/bin/python3", "-B", path.join(import.meta.dirname, file)];

/** The Workshop in each toolkit, and faults for it: by a button or a label, at one to five moves from the start. */
export const WORKSHOPS: Record<string, { command: string[]; faults: Record<string, string> }> = {
  gtk: {
    command: python("gtk_workshop.py"),
    faults: {
      "Show totals": "crash",
      "Sort by town": "unnamed",
      "Every tenth repair is free of charge": "overlap",
      "Save/empty": "exception",
      "Measure torque": "hang",
      Finish: "bad-text",
    },
  },
  qt: {
    command: python("qt_workshop.py"),
    faults: {
      "Show totals": "bad-text",
      Refresh: "hang",
      "Count stamps": "exception",
      "Save/long": "crash",
      "Keep the wrench level while measuring": "clipped",
      Finish: "exception",
    },
  },
  tk: {
    command: python("tk_workshop.py"),
    faults: {
      "Show totals": "exception",
      "Tidy benches": "bad-text",
      "Count stamps": "hang",
      "Save/accented": "exception",
      "Measure torque": "crash",
      Finish: "crash",
    },
  },
  web: {
    command: python("web_workshop.py"),
    faults: {
      "Show totals": "hang",
      "Sort by town": "exception",
      "Save/accented": "crash",
      "Put each box on the scales": "clipped",
      "Measure torque": "bad-text",
      Finish: "exception",
    },
  },
};
