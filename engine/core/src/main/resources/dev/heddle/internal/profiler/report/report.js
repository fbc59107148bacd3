'use strict';
// Names reach this script only through the page's attributes, and go back only as text.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const create = (tag, textContent) => Object.assign(document.createElement(tag), {textContent});

function setUpTips(tip) {
  const show = event => {
    const owner = event.target.closest('[data-tip]');
    tip.hidden = !owner;
    if (!owner) return;
    tip.textContent = owner.dataset.tip;
    const below = event.clientY + 18;
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - 4;
    tip.style.left = Math.max(4, Math.min(event.clientX + 12, rightmost)) + 'px';
    tip.style.top = (below + tip.offsetHeight < innerHeight ? below : event.clientY - tip.offsetHeight - 8) + 'px';
  };
  document.addEventListener('pointermove', show);
  document.addEventListener('pointerdown', show);
  document.addEventListener('scroll', () => tip.hidden = true, true);
}

function setUpSwitch(group) {
  const buttons = all('button', group);
  buttons.forEach(pressed => pressed.addEventListener('click', () => buttons.forEach(button => {
    button.setAttribute('aria-pressed', button === pressed);
    document.getElementById(button.dataset.shows).classList.toggle('shown', button === pressed);
  })));
}

function ticksBetween(from, to, frameNanos) {
  const least = Math.max(1, (to - from) / 8);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= least);
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(to) / 3)));
  const ticks = [];
  for (let nanos = Math.ceil(from / step) * step; nanos < to - (to - from) / 14; nanos += step) {
    const tick = create('span', nanos ? `${nanos / 1000 ** unit} ${['ns', 'us', 'ms', 's'][unit]}` : '0');
    tick.style.left = 100 * nanos / frameNanos + '%';
    ticks.push(tick);
  }
  return ticks;
}

// Places on a timeline are fractions of its frame.
function setUpTimeline(timeline) {
  const MOST_ZOOM = 8192; // Browsers limit how wide a box may be.
  const [view, tracks, axis] = ['.window', '.tracks', '.axis'].map(name => timeline.querySelector(name));
  const buttons = all('[data-zoom]', timeline);
  const nanos = Number(timeline.dataset.nanos);
  let zoom = 1;

  const placeOf = x => (x - tracks.getBoundingClientRect().left) / tracks.offsetWidth;
  const left = () => view.scrollLeft / tracks.offsetWidth;
  const drawAxis = () => axis.replaceChildren(...ticksBetween(left() * nanos, (left() + 1 / zoom) * nanos, nanos));
  const enableButtons = () => buttons.forEach(button => button.disabled = zoom === (button.dataset.zoom > 1 ? MOST_ZOOM : 1));
  const zoomTo = (middle, wanted) => {
    zoom = Math.max(1, Math.min(MOST_ZOOM, wanted));
    tracks.style.width = 100 * zoom + '%';
    view.scrollLeft = middle * tracks.offsetWidth - view.clientWidth / 2;
    drawAxis();
    enableButtons();
  };

  enableButtons();
  buttons.forEach(button => button.addEventListener('click', () => zoomTo(left() + 0.5 / zoom, zoom * button.dataset.zoom)));
  view.addEventListener('scroll', drawAxis);
  tracks.addEventListener('dblclick', event => {
    const bar = event.target.closest('[data-tip]');
    if (!bar) return;
    const [start, width] = [bar.style.left, bar.style.width].map(percent => parseFloat(percent) / 100);
    zoomTo(start + width / 2, 0.8 / width);
  });
  tracks.addEventListener('mousedown', down => {
    if (down.button !== 0) return;
    const from = placeOf(down.clientX);
    const selection = Object.assign(create('div', ''), {className: 'selection'});
    const stretch = move => {
      const to = placeOf(move.clientX);
      selection.style.left = 100 * Math.min(from, to) + '%';
      selection.style.width = 100 * Math.abs(to - from) + '%';
      tracks.append(selection);
    };
    document.addEventListener('mousemove', stretch);
    document.addEventListener('mouseup', up => {
      document.removeEventListener('mousemove', stretch);
      selection.remove();
      const to = placeOf(up.clientX);
      if (Math.abs(up.clientX - down.clientX) > 4) zoomTo((from + to) / 2, 1 / Math.abs(to - from));
    }, {once: true});
  });
}

function setUpGraph(graph) {
  const [nodes, edges] = [all('.node', graph), all('.edge', graph)];
  const endsOf = edge => [nodes[edge.dataset.from], nodes[edge.dataset.to]];
  let picked = null;
  const pick = event => {
    const target = event.target.closest('.node, .edge');
    picked = target === picked ? null : target;
    const joined = edges.filter(edge => edge === picked || endsOf(edge).includes(picked));
    const near = new Set([picked, ...joined, ...joined.flatMap(endsOf)]);
    [...nodes, ...edges].forEach(part => part.classList.toggle('near', near.has(part)));
    graph.classList.toggle('picked', picked !== null);
    const told = picked ? [...new Set([picked, ...joined])] : [];
    graph.querySelector('.reasons').replaceChildren(...told.map(part => create('li', part.dataset.tip)));
  };
  const drawing = graph.querySelector('.drawing');
  drawing.addEventListener('click', pick);
  drawing.addEventListener('keydown', event => event.key === 'Enter' && pick(event));
}

function setUpTable(section) {
  const [headings, rows] = [all('th', section), all('tbody tr', section)];
  const alphabet = new Intl.Collator('en', {numeric: true});
  headings.forEach((heading, column) => heading.addEventListener('click', () => {
    const isNumber = 'value' in rows[0].cells[column].dataset;
    // The useful order first, then its reverse, and then the plan's order again.
    const orders = isNumber ? ['descending', 'ascending'] : ['ascending', 'descending'];
    const order = orders[orders.indexOf(heading.getAttribute('aria-sort')) + 1];
    headings.forEach(other => other.removeAttribute('aria-sort'));
    const sorted = [...rows];
    if (order) {
      heading.setAttribute('aria-sort', order);
      const compare = (one, other) =>
        isNumber ? one.dataset.value - other.dataset.value : alphabet.compare(one.textContent, other.textContent);
      sorted.sort((one, other) => (order === 'ascending' ? 1 : -1) * compare(one.cells[column], other.cells[column]));
    }
    section.querySelector('tbody').append(...sorted);
  }));
  section.querySelector('input').addEventListener('input', event => {
    const words = event.target.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = [...row.cells].slice(0, 3).map(cell => cell.textContent.toLowerCase()).join(' ');
      row.hidden = !words.every(word => text.includes(word));
    }
    document.getElementById('no-match').hidden = rows.some(row => !row.hidden);
  });
}

all('#tip').forEach(setUpTips);
all('.switch').forEach(setUpSwitch);
all('.timeline').forEach(setUpTimeline);
all('.graph').forEach(setUpGraph);
all('#figures').forEach(setUpTable);
