// Lends the API to a page's own scripts. It is served as assets/api.js, and is part of live.js.
import { shared } from "../../site/modules/shared.js";
import { callApi } from "../modules/api.js";
import { siteUrl } from "../modules/request.js";
import { askSession, signOut } from "../modules/session.js";

Object.assign(shared, { callApi, siteUrl, askSession, signOut });
