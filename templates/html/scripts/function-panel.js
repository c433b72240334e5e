/** @fileoverview The panel that shows the chosen function. */

const RELATED_ROWS = 10;

/**
 * A heading over a list that grows on request.
 * @param {string} title
 * @param {!Array<string>} columns Of the figures, if it is a table.
 * @param {!Array<!Related>} items
 * @param {function(!Related): !HTMLElement} render
 * @return {!HTMLElement}
 */
function relatedList(title, columns, items, render) {
  const list = element(columns.length > 0 ? 'tbody' : 'div');
  const head = element('tr', element('th'), ...columns.map((name) => element('th.number', name)));
  const more = element('p.status', button('Show more', () => extend()));
  const extend = () => {
    const from = list.childElementCount;
    list.append(...items.slice(from, Math.max(RELATED_ROWS, 3 * from)).map(render));
    more.hidden = list.childElementCount === items.length;
  };
  extend();
  return element(`section.${title.toLowerCase()}`,
      element('h4', title, ' ', element('small', items.length === 0 ? 'none' : count(items.length))),
      columns.length * items.length > 0 ? element('table', element('thead', head), list) : list,
      more);
}

/**
 * @param {!Lens} lens
 * @param {!Related} stack
 * @param {number} chosen
 * @return {!HTMLElement} One line, which opens to all its frames, leaf first.
 */
function stackDetails(lens, {id: leaf, cost}, chosen) {
  const labels = lens.stacks.labels;
  const frames = lens.stacks.frames(leaf);
  const start = frames.slice(0, 4).map((symbol) => labels[symbol].shortName).join(' ← ');
  const details = element('details',
      element('summary', element('strong', headlineElement(lens, cost)), ' ', element('code', start)));
  // A stack can have thousands of frames, so they wait until they are wanted.
  details.addEventListener('toggle', () => {
    details.append(element('ol', ...frames.map((symbol) => element('li',
        element(symbol === chosen ? 'strong' : 'span', element('code', labels[symbol].name)),
        ' ', element('small', labels[symbol].place)))));
  }, {once: true});
  return details;
}

/**
 * @param {!Lens} lens
 * @param {number} symbol
 * @return {!Array<!HTMLElement>}
 */
function functionDetails(lens, symbol) {
  const label = lens.stacks.labels[symbol];
  const row = lens.functions.get(symbol);
  const clear = button('Clear highlight', () => view.set({'function': ''}, true));
  clear.hidden = view.get('function') !== String(symbol);
  const heading = [
    clear,
    element('h3', element('code', label.name)),
    element('p.note', label.place),
  ];
  if (!row) {
    return [...heading, element('p', `It has nothing ${MEASURE_WORDS[lens.measure]} in this view.`)];
  }
  const edge = (id, ...costs) => element('tr',
      functionCell(lens.stacks.labels[id], id),
      ...costs.map((cost) => element('td.number', headlineElement(lens, cost))));
  const {callers, callees, stacks} = relationsOf(lens, symbol);
  return [
    ...heading,
    facts([['Total', summary(lens, row.total)], ['Self', summary(lens, row.self)]]),
    relatedList('Callers', ['Self', 'Total'], callers, ({id, self, cost}) => edge(id, self, cost)),
    relatedList('Callees', ['Total'], callees, ({id, cost}) => edge(id, cost)),
    relatedList('Stacks', [], stacks, (stack) => stackDetails(lens, stack, symbol)),
  ];
}

/**
 * @param {!Lens} lens
 * @param {number} symbol Negative for none.
 */
function showFunction(lens, symbol) {
  const panel = one('#function-panel');
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = symbol < 0;
  panel.replaceChildren(...symbol < 0 ? [] : functionDetails(lens, symbol));
  panel.scrollTop = 0;
  if (hadFocus) {
    panel.focus({preventScroll: true});
  }
}
