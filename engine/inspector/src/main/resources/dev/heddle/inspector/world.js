import {byId, count, element, onClick, show} from './dom.js';
import {describe, selection} from './entity.js';
import {drawMap, hueOf} from './map.js';
import {page, poll, read, refresh} from './server.js';

const PAGE = 25;
const isShown = () => page.view === 'world';
const [mapType, mapX, mapY] = ['map-type', 'map-x', 'map-y'].map(byId);

let table = '';
let pageStarts = ['0'];
let nextStart = '';
let positionTypes = [];

const scope = () => ({filter: byId('filter').value, table});

function changeScope() {
  pageStarts = ['0'];
  refresh();
}

function offer(select, names, preferred) {
  const chosen = names.includes(select.value) ? select.value : preferred;
  show(select, names.map(name => element('option', {}, name)));
  if (select.value !== chosen) select.value = chosen;
}

function offerAxes() {
  const hasXY = type => type.numbers.some(path => /(^|\.)x$/.test(path));
  const likeliest = positionTypes.find(type => /pos|transform|cell|^at$/i.test(type.name)) ?? positionTypes.find(hasXY) ?? positionTypes[0];
  offer(mapType, positionTypes.map(type => type.name), likeliest?.name ?? '');
  const numbers = positionTypes.find(type => type.name === mapType.value)?.numbers ?? [];
  offer(mapX, numbers, numbers[0] ?? '');
  offer(mapY, numbers, numbers[1] ?? '');
}

function showOverview({frame, entities, types, tables, resources}) {
  byId('frame').textContent = `Frame ${count(frame)}`;
  byId('entity-count').textContent = `${count(entities)} entities`;
  show(byId('tables'), tables.map(each =>
    element('button', {class: 'table', 'data-table': each.number, 'aria-pressed': String(each.number) === table},
      element('i', {class: hueOf(each.number)}),
      element('span', {}, each.types.join(', ') || 'No components'),
      element('b', {}, count(each.count)))));
  const states = resources.filter(each => each.isState);
  show(byId('resources'),
    states.length > 0 && [element('h2', {}, 'States'), states.map(state => describe(state, ''))],
    element('h2', {}, 'Resources'),
    resources.filter(each => !each.isState).map(resource => describe(resource, '')));
  positionTypes = types.filter(type => type.numbers.length > 1);
  offerAxes();
}

const shorten = text => /^-?\d+\.\d{3,}(E-\d+)?$/.test(text) ? Number(text).toFixed(2) : text;

function showEntities(entities) {
  show(byId('entities'), entities.map(({link, components}) =>
    element('button', {class: 'entity', 'data-select': link.entity, 'aria-pressed': link.entity === selection.entity},
      element('b', {}, link.text),
      element('span', {}, components.map(each => [each.name, element('small', {}, each.values.map(shorten).join(', '))])))));
}

// The server gives up after a second, so that a search that is no longer wanted stops. A long one is asked for again from there.
async function search(isCurrent) {
  const found = new Map();
  for (let from = pageStarts.at(-1); ;) {
    const part = await read('entities', {...scope(), from, count: PAGE - found.size});
    if (!isCurrent()) return;
    byId('filter-problem').textContent = '';
    part.entities.forEach(each => found.set(each.link.entity, each));
    from = part.next;
    if (!from || found.size === PAGE) {
      nextStart = from;
      break;
    }
    byId('search-note').textContent = `Searched ${count(part.searched)} of ${count(part.candidates)}`;
  }
  showEntities([...found.values()]);
  byId('search-note').textContent = found.size ? `Page ${pageStarts.length}` : 'No entity matches';
  byId('previous').disabled = pageStarts.length === 1;
  byId('next').disabled = !nextStart;
}

async function sample(isCurrent) {
  const {points, stride} = mapType.value ? await read('map', {...scope(), type: mapType.value, x: mapX.value, y: mapY.value}) : {points: []};
  if (!isCurrent()) return;
  drawMap(points, [mapType.value, mapX.value, mapY.value].join());
  byId('map-note').textContent = !mapType.value ? 'No component has two numbers to map.'
    : `${count(points.length)} on the map${stride > 1 ? `, a sample of 1 in ${count(stride)}` : ''}`;
}

const showProblem = problem => problem.status === 400 && (byId('filter-problem').textContent = problem.message);

onClick(byId('tables'), 'button', chosen => {
  table = table === chosen.table ? '' : chosen.table;
  changeScope();
});
byId('filter').oninput = changeScope;
byId('next').onclick = () => {
  if (nextStart) pageStarts.push(nextStart);
  nextStart = '';
  refresh();
};
byId('previous').onclick = () => {
  if (pageStarts.length > 1) pageStarts.pop();
  refresh();
};
[mapType, mapX, mapY].forEach(select => select.onchange = () => {
  offerAxes();
  refresh();
});
poll(() => true, 1000, isCurrent => read('overview').then(overview => isCurrent() && showOverview(overview)),
  problem => page.frame !== '' && problem.status && page.onRefusedPast(problem));
poll(isShown, 1000, search, showProblem);
poll(isShown, 500, sample);
