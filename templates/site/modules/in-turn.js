/**
 * Makes a task run one at a time, so that an older answer never replaces a newer. Calls that come
 * while it runs share one further run.
 * @template T @param {() => Promise<T>} task @returns {() => Promise<T>}
 */
export function inTurn(task) {
  /** @type {Promise<any>} */
  let latest = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return task();
  };
  return () => {
    if (!isQueued) {
      isQueued = true;
      latest = latest.then(run, run);
    }
    return latest;
  };
}
