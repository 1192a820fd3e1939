// Lends the API to a page's own scripts. It is served as assets/api.js, and is part of live.js.
import { shared } from "../../site/modules/shared.js";
import { callApi, siteUrl } from "../modules/api.js";

Object.assign(shared, { callApi, siteUrl });
