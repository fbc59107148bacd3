import {byId, count, element, onClick, openDialog, show} from './dom.js';
import {canEdit, order, page, poll, read, refresh} from './server.js';

export const selection = {entity: ''};

export function select(entity) {
  selection.entity = entity;
  refresh();
}

const linkTo = ({entity, text}) => element('button', {class: 'link', 'data-select': entity}, text);

// A component of an entity, or a resource if the entity is empty.
export function describe({type, name, fields}, entity) {
  const line = field => {
    const title = field.path ? `${name}.${field.path}` : name;
    const address = {'data-entity': entity, 'data-type': type, 'data-path': field.path, 'data-title': title};
    return element('div', {class: 'field'},
      element('span', {}, field.path),
      field.entity ? linkTo(field)
        : field.isEditable && canEdit() ? element('button', {class: 'link edit', title: `Edit ${title}`, 'data-choices': field.choices.join(' '), ...address}, field.text)
        : element('span', {}, field.text),
      Boolean(page.status.history.last) && !field.text.endsWith('\u2026') && element('button', {class: 'link why', title: 'What last changed it?', 'aria-label': `What last changed ${title}?`, ...address}, '?'));
  };
  return fields.length === 0 ? element('h3', {class: 'value'}, name)
    : element('details', {class: 'value', open: fields.length <= 8}, element('summary', {}, name), fields.map(line));
}

function showEntity(entity, {name, isAlive, components, sources}) {
  show(byId('entity'),
    element('div', {class: 'bar'}, element('h2', {}, name), isAlive && canEdit() && element('button', {id: 'despawn', 'data-entity': entity, 'data-name': name}, 'Despawn')),
    !isAlive && element('p', {}, 'It is not alive in this frame.'),
    components.map(component => describe(component, entity)),
    sources.map(({relation, count: total, entities}) => element('div', {class: 'value'},
      element('h3', {}, `${count(total)} pointing here by ${relation}`),
      entities.map(source => element('div', {}, linkTo(source))))));
}

onClick(byId('world'), '[data-select]', (data, link) => {
  select(data.select);
  // The link is about to be replaced, and would take the focus with it.
  if (link.closest('#entity')) byId('entity').focus();
});

onClick(byId('world'), '.edit', ({entity, type, path, title, choices}, button) => {
  const input = choices
    ? element('select', {'aria-label': title}, choices.split(' ').map(choice => element('option', {}, choice)))
    : element('input', {'aria-label': title, autocomplete: 'off'});
  input.value = button.textContent;
  openDialog(title, input, 'Set', () => order('edit', {entity, type, path, value: input.value}));
  input.select?.();
});

onClick(byId('world'), '.why', ({entity, type, path, title}) => {
  const answer = element('p', {role: 'status'}, 'Replaying the last seconds\u2026');
  openDialog(title, answer);
  read('last-change', {entity, type, path}).then(found => answer.textContent = found.answer, problem => answer.textContent = problem.message);
});

onClick(byId('entity'), '#despawn', ({entity, name}) => {
  openDialog(`Despawn ${name}?`, element('p', {}, 'Its children go with it.'), 'Despawn', () => order('despawn', {entity}));
});

show(byId('entity'), element('p', {}, 'Choose an entity on the map or in the list.'));
poll(() => page.view === 'world' && selection.entity, 400, isCurrent => read('entity', selection).then(details => isCurrent() && showEntity(selection.entity, details)));
