export { shellLine } from "../../text.js";
