import { writeFileSync } from "node:fs";
import { jsonSchema } from "../src/log/events.js";
import { packaged } from "../src/paths.js";

writeFileSync(packaged("schema/event.schema.json"), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
