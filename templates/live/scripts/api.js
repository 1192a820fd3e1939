// What `chesshive serve` gives as assets/api.js, for a page that has no live.js.
import { shared } from "../../site/modules/shared.js";
import { callApi } from "../modules/api.js";

shared.callApi = callApi;
