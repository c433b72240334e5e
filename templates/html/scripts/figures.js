/** @fileoverview How costs and functions are put into words. */

const MEASURE_WORDS = {
  'allocated': 'allocated',
  'unfreed': 'unfreed',
  'peak': 'at the peak',
  'stranded': 'stranded',
};

/**
 * @param {!Amount} amount
 * @return {string} Its size, marked if it is an estimate.
 */
function approx(amount) {
  return tilde(amount.squaredMargin > 0) + size(amount.bytes);
}

/**
 * @param {!Lens} lens
 * @param {!Amount} amount
 * @return {string} Its size, with any sampling error that is known.
 */
function measured(lens, amount) {
  const known = amount.squaredMargin > 0 && lens.stacks.marginsHold;
  return approx(amount) + (known ? ` ± ${size(Math.sqrt(amount.squaredMargin))}` : '');
}

/**
 * @param {!Amount} amount
 * @return {string}
 */
function blockCount(amount) {
  return tilde(amount.squaredMargin > 0) + count(Math.round(amount.blocks));
}

/**
 * @param {!Lens} lens
 * @return {string} What the measure counts.
 */
function blockNoun(lens) {
  return lens.measure === 'allocated' ? 'call' : 'block';
}

/**
 * @param {!Lens} lens
 * @param {!Cost} cost
 * @return {string} Its size or, in a comparison, its change.
 */
function headline(lens, cost) {
  return tilde(cost.isEstimate()) + (lens.stacks.comparing ? change : size)(cost.change());
}

/**
 * @param {!Lens} lens
 * @param {!Cost} cost
 * @return {string} Such as "2 MiB unfreed (5.0%)".
 */
function summary(lens, cost) {
  const words = MEASURE_WORDS[lens.measure];
  return lens.stacks.comparing ?
      `${headline(lens, cost)} ${words} (${approx(cost.before)} → ${approx(cost.after)})` :
      `${measured(lens, cost.after)} ${words} (${percent(cost.after.bytes, lens.whole.after.bytes)})`;
}

/**
 * @param {!Lens} lens
 * @param {!Amount} amount
 * @return {string}
 */
function bytesInBlocks(lens, amount) {
  const blocks = plural(Math.round(amount.blocks), blockNoun(lens));
  return `${measured(lens, amount)} in ${tilde(amount.squaredMargin > 0)}${blocks}`;
}

/**
 * @param {!Lens} lens
 * @param {!Cost} cost
 * @return {!Array<!Array<string>>} Terms and values.
 */
function costFacts(lens, cost) {
  if (!lens.stacks.comparing) {
    return [
      ['Size', bytesInBlocks(lens, cost.after)],
      // The last digits of an estimate mean nothing.
      ...cost.after.squaredMargin > 0 ? [] : [['Bytes', count(cost.after.bytes)]],
      ['Share', percent(cost.after.bytes, lens.whole.after.bytes)],
    ];
  }
  const relative = cost.before.bytes === 0 ? 'new' :
      cost.after.bytes === 0 ? 'gone' : percent(cost.weight(), cost.before.bytes);
  return [
    ['Before', bytesInBlocks(lens, cost.before)],
    ['After', bytesInBlocks(lens, cost.after)],
    ['Change', cost.weight() === 0 ? 'none' : `${headline(lens, cost)} (${relative})`],
    ...[['In causes', cost.caused], ['Moved', cost.moved], ['Not counted', cost.uncounted()]]
        .filter(([, bytes]) => bytes !== 0)
        .map(([term, bytes]) => [term, tilde(cost.isEstimate()) + change(Number(bytes))]),
  ];
}

/**
 * @param {!Lens} lens
 * @param {!Cost} cost
 * @return {!HTMLElement} Its headline, coloured in a comparison.
 */
function headlineElement(lens, cost) {
  const changed = lens.stacks.comparing && cost.weight() > 0;
  const tag = !changed ? 'span' : cost.change() > 0 ? 'span.worse' : 'span.better';
  return element(tag, headline(lens, cost));
}

/**
 * @param {!Label} label
 * @param {number} symbol
 * @return {!HTMLElement} A table cell with the function's name, which chooses it.
 */
function functionCell(label, symbol) {
  const choose = () => view.set({'function': String(symbol)}, true);
  const name = element('code', label.name);
  const cell = element('td.name', element('div',
      label.kind === 'remainder' ? name : button(name, choose), element('small', label.place)));
  cell.title = label.text;
  return cell;
}
