/** @fileoverview Links that lead from a finding, a cause or a site into the flame graph. */

/**
 * @param {!Lens} lens
 * @param {number} symbol The function to zoom to.
 * @param {!Array<string>} names Frames of the wanted stack, leaf first. Others may lie between.
 * @return {string} The path to its box, on the heaviest of the stacks that have most of the names.
 */
function pathTo(lens, symbol, names) {
  const stacks = lens.stacks;
  let best = {leaf: 0, found: -1, weight: 0};
  for (const leaf of lens.leavesUnder((each) => each === symbol)) {
    const found = stacks.frames(leaf).reduce(
        (count, frame) => count + Number(stacks.labels[frame].isNamed(names[count] ?? '')), 0);
    const weight = lens.costOf([leaf]).weight();
    if (found > best.found || found === best.found && weight > best.weight) {
      best = {leaf, found, weight};
    }
  }
  const frames = stacks.frames(best.leaf);
  const outer = frames.slice(frames.indexOf(symbol)).reverse();
  return best.found < 0 ? '' : [1 + stacks.nodeOwners[best.leaf], ...outer].join('.');
}

/** @param {function(): !Lens} currentLens */
function linkToGraph(currentLens) {
  for (const link of all('a[data-find]')) {
    on(link, 'click', (event) => {
      event.preventDefault();
      view.set({
        'at': 'explore',
        'measure': link.dataset['measure'],
        'scope': link.dataset['scope'],
        'search': '',
        'zoom': '',
      }, true);
      const lens = currentLens();
      const symbol = lens.symbolNamed(link.dataset['find']);
      view.set({'function': symbol < 0 ? '' : String(symbol)});
      if (link.dataset['stack']) {
        const zoom = pathTo(lens, symbol, link.dataset['stack'].split('\n'));
        view.set({'direction': 'callers', 'zoom': zoom});
      }
      scrollToSection();
    });
  }
}
