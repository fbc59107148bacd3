import {byId, count, element, openDialog, show} from './dom.js';
import {canEdit, order, page, poll, read, token} from './server.js';

const FRAMES_FOR_A_REPORT = 10;
const report = byId('report').querySelector('iframe');

let reportedFrames = -1;
let frames = 0;

function time(nanos) {
  const [scale, unit] = nanos >= 1e6 ? [1e6, 'ms'] : nanos >= 1e3 ? [1e3, '\u00b5s'] : [1, 'ns'];
  return `${(nanos / scale).toFixed(1)} ${unit}`;
}

function showSchedule({off, stages}) {
  const cell = (...content) => element('td', {}, content);
  const row = ({name, runs, nanos, nanosPerRow, bytesPerRow, waits}) => element('tr', {},
    cell(element('label', {}, element('input', {type: 'checkbox', 'data-system': name, checked: !off.includes(name), disabled: !canEdit()}), name)),
    cell(count(runs)),
    cell(runs ? time(nanos) : ''),
    cell(runs ? time(nanosPerRow) : ''),
    cell(runs && bytesPerRow >= 0 ? bytesPerRow.toFixed(1) : ''),
    cell(waits.map(({system, reason}) => element('div', {}, system, element('small', {}, `: ${reason}`)))));
  show(byId('schedule'),
    element('p', {}, `${count(frames)} frames have been measured. The profiler runs while this view or the next is open.`),
    element('table', {},
      element('thead', {}, element('tr', {}, ['System', 'Runs', 'Median time', 'Time per row', 'Bytes per row', 'Waits for'].map(title => element('th', {}, title)))),
      stages.map(({name, systems}) => element('tbody', {}, element('tr', {}, element('th', {colspan: 6}, name)), systems.map(row)))));
}

// The report is loaded again only on request, since that undoes the reader's zoom and scrolling.
function loadReport() {
  reportedFrames = frames;
  report.src = `report?${new URLSearchParams({token, at: Date.now()})}`;
}

byId('refresh').onclick = loadReport;
byId('schedule').onchange = ({target}) => order('switch', {system: target.dataset.system, on: target.checked})
  .catch(problem => openDialog(target.dataset.system, element('p', {}, problem.message)));

poll(() => page.view !== 'world', 1000, async () => {
  const schedule = await read('schedule');
  frames = schedule.frames;
  showSchedule(schedule);
  if (page.view === 'report' && reportedFrames < FRAMES_FOR_A_REPORT && frames > reportedFrames) loadReport();
  byId('report-note').textContent = `The report covers about ${count(Math.max(0, reportedFrames))} frames, and ${count(frames)} have been measured.`;
});
