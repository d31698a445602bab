import { App } from "cuestep";

export const APP = App({
  url: `http://127.0.0.1:${process.env.DEMO_PORT ?? 8321}`,
  command: ["node", "../../demo-web/server.js"],
});
