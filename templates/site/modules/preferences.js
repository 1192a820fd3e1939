// What this browser remembers, and the theme that is one of those things.

/** Remembers choices. Where the browser forbids that, they last for the page. */
export const preferences = {
  /** @param {string} name */
  get(name) {
    try {
      return localStorage.getItem(`chesshive-${name}`) ?? "";
    } catch {
      return "";
    }
  },

  /** @param {string} name @param {string} value */
  set(name, value) {
    try {
      localStorage.setItem(`chesshive-${name}`, value);
    } catch {
      return;
    }
  },
};

/** @param {string} theme empty for the system's */
export function showTheme(theme) {
  if (theme) {
    document.documentElement.dataset.theme = theme;
  } else {
    delete document.documentElement.dataset.theme;
  }
}
