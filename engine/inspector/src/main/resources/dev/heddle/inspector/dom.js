// All that the app says reaches the page through here, and only as text or as an attribute's value.

export const byId = id => document.getElementById(id);
export const count = number => number.toLocaleString('en');

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false || name.startsWith('aria-')) made.setAttribute(name, value);
  }
  made.append(...present(children));
  return made;
}

const present = children => children.flat(Infinity).filter(child => child !== false);

// Updates what is there instead of replacing it, so that the focus, a click under way and an opened section outlive each refresh.
export function show(parent, ...children) {
  const wanted = [...element('div', {}, children).childNodes];
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old.nodeType === Node.TEXT_NODE) old.data === fresh.data || (old.data = fresh.data);
    else update(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === 'open' || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  if (old.type === 'checkbox') old.checked = fresh.checked;
  show(old, [...fresh.childNodes]);
}

export function onClick(parent, selector, action) {
  parent.addEventListener('click', event => {
    const target = event.target.closest(selector);
    if (target) action(target.dataset, target);
  });
}

// Opens the dialog. It closes when the action succeeds, and shows why if it does not.
export function openDialog(title, body, actionName, action) {
  const dialog = byId('dialog');
  byId('dialog-title').textContent = title;
  byId('dialog-body').replaceChildren(body);
  byId('dialog-problem').textContent = '';
  Object.assign(byId('confirm'), {textContent: actionName, hidden: !action});
  byId('cancel').onclick = () => dialog.close();
  dialog.onsubmit = event => {
    event.preventDefault();
    action().then(() => dialog.close(), problem => byId('dialog-problem').textContent = problem.message);
  };
  dialog.showModal();
}
