/** @fileoverview Finds functions by name. */

/**
 * @param {!Array<!Label>} labels
 * @param {string} query Plain text in any case, or a /regular expression/.
 * @return {?Uint8Array} By symbol, whether it matches. Null if the expression is not valid.
 */
function matchLabels(labels, query) {
  const source = /^\/(.+)\/$/.exec(query)?.[1];
  let pattern;
  try {
    pattern = source ? new RegExp(source) : new RegExp(query.replace(/[^\w\s]/g, '\\$&'), 'i');
  } catch (error) {
    return null;
  }
  return new Uint8Array(labels.map((label) => Number(label.kind !== 'group' && pattern.test(label.text))));
}

/**
 * Says how much of the view passes through the matching functions, counting each stack once.
 * @param {!Lens} lens
 * @param {string} query
 * @param {?Uint8Array} matches
 * @return {string}
 */
function describeMatches(lens, query, matches) {
  if (!matches) {
    return query === '' ? '' : 'Not a valid regular expression';
  }
  const leaves = lens.leavesUnder((symbol) => matches[symbol] === 1);
  return leaves.length === 0 ? 'Nothing matches' : `Matched: ${summary(lens, lens.costOf(leaves))}`;
}
