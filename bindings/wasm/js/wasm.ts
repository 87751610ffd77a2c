// Starts the WebAssembly module, which the build embeds here. Import the glue through this file.
//
// The module is compressed first, as a server would gain little on it once it is text. Nothing here
// may wait: top-level `await` would rule out `require`, and most bundlers' default formats.

import { decompress } from "fzstd";
import { initSync } from "#wasm/glue.js";
import packed from "#wasm/module.wasm.zst";

initSync({ module: decompress(packed) });

export * from "#wasm/glue.js";
