import {byId, count, onClick} from './dom.js';
import {canEdit, order, page, read, refresh} from './server.js';
import './world.js';
import './entity.js';
import './schedule.js';

let freezing = null;
let frozen = null;
let problem = '';
let statusesAsked = 0;
let statusShown = 0;

const attempt = action => action.then(() => problem = '', refused => problem = refused.message).then(showStatus);

function showState(text, alert) {
  byId('state').textContent = text;
  byId('state').classList.toggle('live', text === 'Live');
  if (byId('alert').textContent !== alert) byId('alert').textContent = alert;
  byId('alert').hidden = !alert;
}

function showStatus() {
  const {failure, isClosed, pausedAt, isWaiting, edits, history, allowsEditing} = page.status;
  const waiting = edits.waiting && pausedAt ? 'Edits take effect at the start of the next frame.' : '';
  showState(
    page.frame !== '' ? 'In the past' : failure ? 'Failed' : isClosed ? 'Closed' : pausedAt ? `Paused ${pausedAt}` : isWaiting ? 'Waiting for a frame' : 'Live',
    [failure, problem, edits.problem, waiting, frozen?.caveat].filter(Boolean).join(' '));
  byId('controls').hidden = !allowsEditing;
  byId('controls').querySelectorAll('button').forEach(button => button.disabled = !canEdit());
  byId('pause').textContent = pausedAt ? 'Resume' : 'Pause';
  byId('time').disabled = !frozen && !(history.last > history.first);
  byId('present').disabled = !freezing;
  const span = frozen ?? history;
  byId('time-note').textContent = freezing && !frozen ? 'Replaying the last seconds\u2026' : span.problem || (span.last ? `Frames ${count(span.first)} to ${count(span.last)}` : '');
}

// Replies can overtake each other, and an older one must not undo what a button has just done.
async function readStatus() {
  const number = ++statusesAsked;
  const status = await read('status');
  if (number > statusShown) [statusShown, page.status] = [number, status];
}

// A hidden page goes on asking for this, so that the app stays paused for it.
async function watchStatus() {
  try {
    await readStatus();
    document.body.classList.remove('offline');
    showStatus();
  } catch (refused) {
    document.body.classList.add('offline');
    showState('Disconnected', refused.status ? refused.message : 'The connection to the app has dropped. This page shows what it last saw, and keeps trying.');
  }
  setTimeout(watchStatus, 500);
}

async function travel() {
  // The app runs on, so the seconds that the slider stands for are kept apart when it first moves.
  const asked = freezing ??= order('freeze');
  const span = await asked.catch(refused => {
    returnToPresent();
    throw refused;
  });
  if (freezing !== asked) return;
  frozen = span;
  const slider = byId('time');
  const share = slider.value / slider.max;
  slider.max = frozen.last - frozen.first;
  slider.value = Math.round(share * slider.max);
  page.frame = String(frozen.first + Number(slider.value));
  slider.setAttribute('aria-valuetext', `frame ${page.frame}`);
  refresh();
}

function returnToPresent() {
  if (frozen) order('unfreeze').catch(() => {});
  freezing = frozen = null;
  page.frame = '';
  byId('time').value = byId('time').max;
  byId('time').removeAttribute('aria-valuetext');
  refresh();
}

onClick(document.querySelector('nav'), 'button', ({view}) => {
  page.view = view;
  for (const button of document.querySelectorAll('nav button')) {
    button.setAttribute('aria-pressed', button.dataset.view === view);
    byId(button.dataset.view).hidden = button.dataset.view !== view;
  }
  refresh();
});
const control = path => attempt(order(path).then(readStatus));
byId('pause').onclick = () => control(page.status.pausedAt ? 'resume' : 'pause');
byId('step-frame').onclick = () => control('step-frame');
byId('step-system').onclick = () => control('step-system');
byId('time').oninput = () => attempt(travel());
byId('present').onclick = returnToPresent;
document.addEventListener('keydown', event => {
  const button = {p: 'pause', f: 'step-frame', s: 'step-system'}[event.key.toLowerCase()];
  if (button && !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.closest('#filter, select, dialog')) byId(button).click();
});
// The panes must not go on showing the present as if it were the past.
page.onRefusedPast = refused => {
  problem = refused.message;
  returnToPresent();
};
// A new token differs only in the fragment, for which a browser does not load the page again.
addEventListener('hashchange', () => location.reload());
watchStatus();
