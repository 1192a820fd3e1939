// Asks the node, through the API that a served page is lent.
import { shared } from "./shared.js";

/** @param {string} endpoint @param {object} [fields] */
export const call = async (endpoint, fields) =>
  shared.callApi?.(endpoint, fields) ?? {
    error: "This copy of the site has no server, so only guests can play.",
  };
