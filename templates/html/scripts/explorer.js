/** @fileoverview Keeps the flame graph, the table and the panel in step with the view. */

const LENS_SETTINGS = ['measure', 'scope', 'width'];
const MANY_STACKS = 50000;
const PANEL_DELAY_MILLIS = 200;

/** @param {!Stacks} stacks */
function explore(stacks) {
  const currentLens = () => new Lens(
      stacks, view.get('measure'), view.get('scope') === 'application',
      stacks.comparing && view.get('width') === 'change');
  const chosen = () => {
    const symbol = Number(view.get('function'));
    return ['java', 'native'].includes(stacks.labels[symbol]?.kind) ? symbol : -1;
  };
  let lens;
  let matches;
  let panelTimer;
  // Until the reader asks for something else, the frame that the page's conclusion names.
  const inFocus = () => {
    const untouched = ['search', 'sort', 'zoom'].every((name) => view.get(name) === '');
    return chosen() < 0 && untouched ? lens.symbolNamed(one('#explore').dataset['lead'] ?? '') : chosen();
  };

  // Watchers run in this order, so each sees what those above it have made.
  view.watch(LENS_SETTINGS, () => {
    lens = currentLens();
  });
  const watch = (names, action) => view.watch([...LENS_SETTINGS, ...names], action);
  const flame = new Flame(lens);
  const table = new FunctionTable();
  watch(['search'], () => {
    const query = view.get('search').trim();
    matches = query === '' ? null : matchLabels(stacks.labels, query);
    one('#matched').textContent = describeMatches(lens, query, matches);
  });
  watch(['direction'], () => flame.show(lens, view.get('direction') === 'inverted'));
  watch(['direction', 'zoom'], () => flame.zoom(view.get('zoom')));
  watch(['direction', 'search', 'function'], () => flame.highlight(matches, chosen(), inFocus()));
  watch(['search', 'sort'], () => table.show(lens, matches, view.get('sort')));
  watch(['function'], () => table.markChosen());
  watch(['search', 'sort', 'function'], () => {
    // The dearest part, so it waits until the rest is painted and typing has paused.
    clearTimeout(panelTimer);
    const symbol = inFocus() < 0 ? table.first() : inFocus();
    const show = () => showFunction(lens, symbol);
    if (lens.leaves.length > MANY_STACKS) {
      panelTimer = setTimeout(show, PANEL_DELAY_MILLIS);
    } else {
      show();
    }
  });
  view.watch(['function'], () => {
    // In a narrow window the panel is below the table, where the reader would not see it change.
    if (one('#function-table').contains(document.activeElement)) {
      one('#function-panel').scrollIntoView({block: 'nearest'});
    }
  });
  view.watch(['theme'], () => flame.recolour());
  darkSystem.addEventListener('change', () => flame.recolour());

  linkToGraph(() => lens);

  const search = one('input[name="search"]');
  // A new search is a new question, so the panel lets go of the function that was chosen.
  on(search, 'input', () => view.set({'function': ''}));
  on(document.documentElement, 'keydown', (event) => {
    if (event.key === '/' && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });

  one('#merged').hidden = !stacks.symbols.includes(
      stacks.labels.findIndex((label) => label.kind === 'remainder'));
  one('#explore').removeAttribute('aria-busy');
  if (view.get('at') === '' && ['zoom', 'search', 'function'].some((name) => view.get(name) !== '')) {
    view.set({'at': 'explore'});
  }
  if (view.get('at') !== '') {
    // Again, since the sections below have moved now that the graph has its height.
    scrollToSection();
  }
}

unpack(one('#stacks').textContent).then(explore);
