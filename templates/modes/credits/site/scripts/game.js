// Shows the visitor their own stakes on a game.
document.addEventListener("notes", (event) => {
  const { own_stakes = {} } = /** @type {CustomEvent} */ (event).detail.bets ?? {};
  const stakes = Object.entries(own_stakes).map(([verdict, amount]) => `${amount} on ${verdict}`);
  document
    .querySelector(".own-stakes")
    ?.replaceChildren(stakes.length > 0 ? `Your stake: ${stakes.join(", ")}.` : "");
});
