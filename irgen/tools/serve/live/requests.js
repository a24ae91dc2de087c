// Talks to the server. Whatever goes wrong comes back as a diagnostic, as the server's own errors do.

const LARGEST_BODY = 2 ** 20;

/** @param {string} message @param {boolean} isPassing @returns {Reply & { isPassing: boolean }} */
const failure = (message, isPassing) => ({ diagnostics: [{ severity: "error", message }], isPassing });

/**
 * `isPassing` says that the same request may well succeed later.
 * @param {string} action @param {object} fields @returns {Promise<Reply & Partial<Row> & { isPassing?: boolean }>}
 */
export async function post(action, fields) {
  const body = new Blob([JSON.stringify(fields)], { type: "application/json" });
  if (body.size > LARGEST_BODY) return failure("the file and its input are too large for the server, which takes 1 MB", false);
  try {
    const response = await fetch(`api/${action}`, { method: "POST", body });
    return { diagnostics: [], ...(await response.json()), isPassing: response.status === 503 };
  } catch (error) {
    return failure("the server does not answer; your work is kept in this browser", true);
  }
}

/** @returns {Promise<Library>} */
export async function fetchLibrary() {
  return (await fetch("api/library")).json();
}

/**
 * Returns a function that runs `work`, or, if that is under way, runs it once more afterwards. So a
 * student has at most one compile at the server, however fast they type.
 * @param {() => Promise<void>} work @returns {() => Promise<void>}
 */
export function oneAtATime(work) {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    try {
      for (isBusy = true; isWanted;) {
        isWanted = false;
        await work();
      }
    } finally {
      isBusy = false;
    }
  };
}
