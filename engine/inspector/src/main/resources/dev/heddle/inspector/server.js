export const token = new URLSearchParams(location.hash.slice(1)).get('token') ?? '';

// What all views share: the latest status, which view is shown, and the past frame that is being looked at, if any.
export const page = {status: {history: {}, edits: {}}, view: 'world', frame: ''};

export const canEdit = () => Boolean(page.status.allowsEditing) && page.frame === '' && !page.status.failure && !page.status.isClosed;

async function call(method, path, parameters = {}) {
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, {
    method,
    headers: {Authorization: `Bearer ${token}`},
    signal: path === 'status' ? AbortSignal.timeout(5000) : undefined,
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), {status: response.status});
  return answer;
}

export const read = (path, parameters) => call('GET', path, {...parameters, frame: page.frame});
export const order = (path, parameters) => call('POST', path, parameters).finally(refresh);

const pollers = new Set();
let version = 0;

// Makes every part ask again now, and drop what it had asked for before.
export function refresh() {
  version++;
  pollers.forEach(wake => wake());
}

// Repeats a task, never twice at once. The task gets a test of whether its answer is still wanted.
export async function poll(isShown, millis, task, onProblem = () => {}) {
  for (;;) {
    const asked = version;
    const isCurrent = () => asked === version;
    if (isShown() && !document.hidden) await task(isCurrent).catch(problem => isCurrent() && onProblem(problem));
    if (isCurrent()) {
      await new Promise(wake => {
        pollers.add(wake);
        setTimeout(() => {
          pollers.delete(wake);
          wake();
        }, millis);
      });
    }
  }
}
