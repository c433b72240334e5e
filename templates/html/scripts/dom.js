/** @fileoverview Finding and making elements. Text is only ever added as text, never parsed. */

/**
 * @param {string} selector
 * @param {!Document|!Element=} scope
 * @return {!HTMLElement}
 */
function one(selector, scope = document) {
  return /** @type {!HTMLElement} */ (scope.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {!Document|!Element=} scope
 * @return {!Array<!HTMLElement>}
 */
function all(selector, scope = document) {
  return /** @type {!Array<!HTMLElement>} */ ([...scope.querySelectorAll(selector)]);
}

/**
 * @param {string} tag With any classes, as in "td.number".
 * @param {...(!Node|string)} children
 * @return {!HTMLElement}
 */
function element(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const made = /** @type {!HTMLElement} */ (document.createElement(name));
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

/**
 * @param {!Node|string} label
 * @param {function()} action
 * @return {!HTMLElement}
 */
function button(label, action) {
  const made = element('button', label);
  made.addEventListener('click', action);
  return made;
}

/**
 * @param {!Array<!Array<!Node|string>>} pairs Terms with their values.
 * @return {!HTMLElement}
 */
function facts(pairs) {
  return element('dl.facts',
      ...pairs.flatMap(([term, value]) => [element('dt', term), element('dd', value)]));
}

/**
 * @param {!Element} target
 * @param {string} type
 * @param {function(?)} listener
 */
function on(target, type, listener) {
  target.addEventListener(type, listener);
}

/**
 * Handles keys pressed without a modifier.
 * @param {!Element} target
 * @param {!Object<string, function()>} actions By the key's name.
 */
function onKeys(target, actions) {
  on(target, 'keydown', (event) => {
    if (actions[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      actions[event.key]();
    }
  });
}
