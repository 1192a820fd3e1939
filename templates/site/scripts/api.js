// Blank here. `chesshive serve` gives a script in its place that calls the API.
