// For the lists of puzzles.
import "../modules/solved.js";
