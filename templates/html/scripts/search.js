/** @fileoverview Finds functions by name. */

/**
 * @param {string} query
 * @return {!Array<string>} Itself or, if it was copied from a site, its names without their lines.
 */
function namesIn(query) {
  const names = query.split('←').map((step) => step.trim().replace(/^`|(:\d+)?`?$/g, ''));
  return names.some(Boolean) ? names.filter(Boolean) : [query];
}

/**
 * @param {string} text
 * @return {string} A regular expression that matches just that, or what an ellipsis in it stands for.
 */
function literally(text) {
  return text.replace(/[^\w\s]/g, '\\$&').replace('\\…', '.*');
}

/**
 * @param {!Array<!Label>} labels
 * @param {string} query Plain text in any case, a site as it is printed, or a /regular expression/.
 * @return {?Uint8Array} By symbol, whether it matches. Null if the expression is not valid.
 */
function matchLabels(labels, query) {
  const source = /^\/(.+)\/$/.exec(query)?.[1];
  let pattern;
  try {
    pattern = source ? new RegExp(source) : new RegExp(namesIn(query).map(literally).join('|'), 'i');
  } catch (error) {
    return null;
  }
  return new Uint8Array(labels.map(({kind, text, shortName}) =>
    Number(kind !== 'group' && (pattern.test(text) || pattern.test(shortName)))));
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
