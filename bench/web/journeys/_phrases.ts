import { App } from "cuestep";

// bench/web/index.ts puts the apps in this folder.
export const APP = App({
  url: "http://127.0.0.1:8322/",
  command: ["python3", "-m", "http.server", "--bind", "127.0.0.1", "--directory", "../../out/web/site", "8322"],
});

export function appAt(page: string): typeof APP {
  return App({ ...APP, url: APP.url + page });
}
