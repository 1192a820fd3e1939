// What `chesshive serve` gives as assets/live.js. A mode adds to it with a script of this name.
import "../modules/acts.js";
import "../modules/orders.js";

import "./api.js";
import { assetUrl, make } from "../../site/modules/dom.js";
import { keepUpToDate } from "../modules/updates.js";

const href = assetUrl("live", "css", document.currentScript);
document.head.append(Object.assign(make("link"), { rel: "stylesheet", href }));
keepUpToDate();
