/** @fileoverview How costs and functions are put into words. */

const ESTIMATED = one('#explore').dataset['estimated'] === 'true' ? '~' : '';
const MEASURE_WORDS = {'allocated': 'allocated', 'unfreed': 'unfreed', 'peak': 'at the peak'};

/**
 * @param {number} bytes
 * @return {string} Marked as an estimate if the recording is sampled.
 */
function approx(bytes) {
  return (bytes === 0 ? '' : ESTIMATED) + size(bytes);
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
  return lens.stacks.comparing ? change(cost.change()) : approx(cost.after);
}

/**
 * @param {!Lens} lens
 * @param {!Cost} cost
 * @return {string} Such as "2 MiB unfreed (5.0%)".
 */
function summary(lens, cost) {
  const context = lens.stacks.comparing ?
      `${approx(cost.before)} → ${approx(cost.after)}` : percent(cost.after, lens.whole.after);
  return `${headline(lens, cost)} ${MEASURE_WORDS[lens.measure]} (${context})`;
}

/**
 * @param {!Lens} lens
 * @param {number} bytes
 * @param {number} blocks
 * @return {string}
 */
function amount(lens, bytes, blocks) {
  return `${approx(bytes)} in ${ESTIMATED}${plural(blocks, blockNoun(lens))}`;
}

/**
 * @param {!Lens} lens
 * @param {!Cost} cost
 * @return {!Array<!Array<string>>} Terms and values.
 */
function costFacts(lens, cost) {
  if (!lens.stacks.comparing) {
    return [
      ['Size', amount(lens, cost.after, cost.blocks)],
      ['Bytes', ESTIMATED + count(cost.after)],
      ['Share', percent(cost.after, lens.whole.after)],
    ];
  }
  const relative = cost.before === 0 ? 'new' :
      cost.after === 0 ? 'gone' : percent(cost.weight(), cost.before);
  return [
    ['Before', amount(lens, cost.before, cost.blocksBefore)],
    ['After', amount(lens, cost.after, cost.blocks)],
    ['Change', cost.weight() === 0 ? 'none' : `${change(cost.change())} (${relative})`],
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
