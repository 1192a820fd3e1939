// Each script of a page has its own copy of the modules that it imports. So whatever two scripts
// must have in common is here, under the page's one global name.

/**
 * @typedef {object} Shared
 * @property {{main: Node, shownAs: WeakMap<Node, any>}} served the page's content as the server gave
 *   it, and the node on the page for each node of that
 * @property {typeof import("./notices.js").notices} notices
 * @property {typeof import("./game.js").game} [game] on a game's page
 * @property {import("./engine.js").EngineData} engineData which the node writes before engine.js
 * @property {typeof import("./engine.js").Engine} [Engine] once engine.js has come
 * @property {typeof import("../../live/modules/api.js").callApi} [callApi] where a node serves the page
 * @property {typeof import("../../live/modules/request.js").siteUrl} [siteUrl] likewise
 * @property {typeof import("../../live/modules/session.js").askSession} [askSession] likewise
 * @property {typeof import("../../live/modules/session.js").signOut} [signOut] likewise
 */

const scope = /** @type {any} */ (window);

/** @type {Shared} */
export const shared = (scope.chesshive ??= {});
