// Blank here. `chesshive serve` gives a script in its place that posts moves and follows the games.
