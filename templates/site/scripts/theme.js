// Runs first, and before the first paint, so that a chosen theme never flashes.
import { preferences, showTheme } from "../modules/preferences.js";

document.documentElement.classList.add("script");
showTheme(preferences.get("theme"));
