/** Chooses the transport: a server, a static site's workers, or a notebook's kernel. */

import { useTransport } from "../api/client.js";
import { config } from "../config.js";

/** @type {{transport: import("../api/client.js").Transport, mount?: (store: Store) => void, headStart?: () => unknown}} */
export const host = await (config.site
  ? import("./site/host.js")
  : config.isInNotebook
    ? import("./notebook-transport.js")
    : import("./http.js"));
useTransport(host.transport);
await host.headStart?.();
