// The entry of dist/site.

import { downloadWasm } from "./download-wasm.js";
import { startPage } from "./start-page.js";

startPage(
  downloadWasm(new URL("view.wasm", document.baseURI)),
  downloadWasm(new URL("engine.wasm", document.baseURI)),
);
