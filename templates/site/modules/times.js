// Words the times on a page by how long ago they were.

/** @param {Date} then */
function ago(then) {
  const minutes = Math.floor((Date.now() - then.getTime()) / 60000);
  if (minutes < -5 && minutes > -48 * 60) {
    return minutes > -90 ? `in ${-minutes} min` : `in ${Math.round(-minutes / 60)} h`;
  }
  if (minutes < -5 && minutes > -15 * 24 * 60) {
    return `in ${Math.round(-minutes / 60 / 24)} days`;
  }
  if (minutes < -5 || minutes >= 14 * 24 * 60) {
    return then.toLocaleDateString("en-GB", { dateStyle: "medium" });
  }
  if (minutes < 60) {
    return minutes < 1 ? "just now" : `${minutes} min ago`;
  }
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ago` : `${Math.floor(hours / 24)} days ago`;
}

export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.dateTime ||= (time.textContent ?? "").replace(" ", "T");
    const then = new Date(time.dateTime);
    time.title = then.toLocaleString();
    time.textContent = ago(then);
  }
}
