// What `chesshive serve` gives as assets/live.js. A mode adds to it with a script of this name.
import "../modules/acts.js";
import "../modules/orders.js";

import "./api.js";
import { keepUpToDate } from "../modules/updates.js";

keepUpToDate();
