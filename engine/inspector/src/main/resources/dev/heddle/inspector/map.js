import {byId} from './dom.js';
import {select, selection} from './entity.js';

const HUES = 6;
const MARGIN = 12;
const REACH = 16;
const canvas = byId('map');

let drawn = [];
let bounds = null;

export const hueOf = table => `hue${table % HUES}`;

function colourOf(className, property) {
  canvas.className = className;
  return getComputedStyle(canvas).getPropertyValue(property);
}

// The bounds follow only when the points leave them or shrink to half, so that the picture holds still.
function fit(points, subject) {
  const [xs, ys] = [0, 1].map(axis => points.map(point => point[axis]));
  const now = {subject, left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys)};
  const size = box => box.right - box.left + box.top - box.bottom;
  bounds = bounds?.subject !== subject || size(now) < size(bounds) / 2 ? now : {
    subject,
    left: Math.min(now.left, bounds.left),
    right: Math.max(now.right, bounds.right),
    bottom: Math.min(now.bottom, bounds.bottom),
    top: Math.max(now.top, bounds.top),
  };
}

export function drawMap(points, subject) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
  drawn = [];
  if (!points.length) return;
  fit(points, subject);
  const scale = Math.min((width - 2 * MARGIN) / (bounds.right - bounds.left || 1), (height - 2 * MARGIN) / (bounds.top - bounds.bottom || 1));
  drawn = points.map(([x, y, table, entity]) => ({
    x: width / 2 + (x - (bounds.left + bounds.right) / 2) * scale,
    y: height / 2 - (y - (bounds.bottom + bounds.top) / 2) * scale,
    table,
    entity,
  }));
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  const colours = Array.from({length: HUES}, (unused, table) => colourOf(hueOf(table), '--hue'));
  const circle = (point, radius) => {
    pen.beginPath();
    pen.arc(point.x, point.y, radius, 0, 2 * Math.PI);
  };
  for (const point of drawn) {
    pen.fillStyle = colours[point.table % HUES];
    circle(point, drawn.length > 500 ? 1.6 : 3.5);
    pen.fill();
  }
  const selected = drawn.find(point => point.entity === selection.entity);
  if (selected) {
    Object.assign(pen, {strokeStyle: colourOf('', '--ink'), lineWidth: 2});
    circle(selected, 7);
    pen.stroke();
  }
}

canvas.onclick = ({offsetX, offsetY}) => {
  const distance = point => Math.hypot(point.x - offsetX, point.y - offsetY);
  const [nearest] = drawn.filter(point => distance(point) < REACH).sort((one, other) => distance(one) - distance(other));
  if (nearest) select(nearest.entity);
};
