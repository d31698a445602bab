import { writeFileSync } from "node:fs";
import { packaged } from "../src/base/paths.js";
import { jsonSchema } from "../src/log/events.js";

writeFileSync(packaged("schema/event.schema.json"), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
