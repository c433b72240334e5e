/** @fileoverview The sortable table of functions. */

const PAGE_ROWS = 100;

/**
 * @typedef {{
 *   id: string,
 *   title: string,
 *   tag: string,
 *   key: function(!FunctionRow): (number|string),
 *   content: function(!FunctionRow): (!Node|string),
 * }}
 */
let Column;

/**
 * @param {!Lens} lens
 * @return {!Array<!Column>} Those that follow the name.
 */
function figureColumns(lens) {
  const comparing = lens.stacks.comparing;
  const main = (id, title, costOf) => ({
    id,
    title: comparing ? `${title} change` : title,
    tag: '.number',
    key: (row) => costOf(row).weight(),
    content: (row) => headlineElement(lens, costOf(row)),
  });
  const minor = (id, title, side, field, format) => ({
    id,
    title,
    tag: '.number.wide-only',
    key: (row) => field(side(row.total)),
    content: (row) => format(side(row.total)),
  });
  const [before, after] = [(cost) => cost.before, (cost) => cost.after];
  const [bytes, blocks] = [(amount) => amount.bytes, (amount) => amount.blocks];
  const share = (amount) => percent(amount.bytes, lens.whole.after.bytes);
  const self = main('self', 'Self', (row) => row.self);
  const total = main('total', 'Total', (row) => row.total);
  return comparing ? [
    self,
    total,
    minor('before', 'Total before', before, bytes, approx),
    minor('after', 'Total after', after, bytes, approx),
  ] : [
    self,
    total,
    minor('share', 'Total %', after, bytes, share),
    minor('blocks', `Total ${blockNoun(lens)}s`, after, blocks, blockCount),
  ];
}

class FunctionTable {
  constructor() {
    /** @private @const */
    this.body_ = one('#function-table tbody');
    /** @private {!Array<!Column>} */
    this.columns_ = [];
    /** @private {!Array<!FunctionRow>} */
    this.rows_ = [];
    on(one('#more-functions'), 'click', () => this.extend_());
    on(this.body_, 'click', (event) => {
      if (!event.target.closest('button')) {
        const choose = event.target.closest('tr')?.querySelector('button');
        choose?.focus({preventScroll: true});
        choose?.click();
      }
    });
    // The rows are one stop for Tab, so that the panel comes right after the row in use.
    on(this.body_, 'focusin', (event) => this.stopAt_(event.target));
    const move = (rows) => {
      const buttons = all('button', this.body_);
      const to = buttons.indexOf(/** @type {!HTMLElement} */ (document.activeElement)) + rows;
      buttons[Math.max(0, Math.min(buttons.length - 1, to))].focus();
    };
    onKeys(this.body_, {
      'ArrowUp': () => move(-1),
      'ArrowDown': () => move(1),
      'Home': () => move(-Infinity),
      'End': () => move(Infinity),
    });
  }

  /**
   * @param {!Lens} lens
   * @param {?Uint8Array} matches
   * @param {string} sort A column's id, after a minus for the reverse of its usual order.
   */
  show(lens, matches, sort) {
    this.columns_ = figureColumns(lens);
    const name = {id: 'name', title: 'Function', tag: '', key: (row) => row.label.name, content: () => ''};
    const columns = [name, ...this.columns_];
    const sorted = columns.find(({id}) => id === sort.replace('-', '')) ?? columns[1];
    const reversed = sort.startsWith('-');
    const ascending = (sorted === name) !== reversed;

    this.rows_ = [...lens.functions.values()]
        .filter((row) => !matches || matches[row.symbol])
        .filter((row) => !lens.changesOnly || row.self.weight() + row.total.weight() > 0)
        .sort((a, b) => {
          const order = Number(sorted.key(a) > sorted.key(b)) - Number(sorted.key(a) < sorted.key(b));
          return (ascending ? order : -order) || b.total.weight() - a.total.weight();
        });

    const head = one('#function-table thead');
    const hadFocus = head.contains(document.activeElement);
    head.replaceChildren(element('tr', ...columns.map((column) => {
      const next = (column === sorted && !reversed ? '-' : '') + column.id;
      return element(`th${column.tag}`, button(column.title, () => view.set({'sort': next})));
    })));
    const heading = all('th', head)[columns.indexOf(sorted)];
    heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
    if (hadFocus) {
      one('button', heading).focus();
    }
    this.body_.replaceChildren();
    this.extend_();
  }

  /** @return {number} The symbol in the first row; negative if there are no rows. */
  first() {
    return this.rows_[0]?.symbol ?? -1;
  }

  /** Marks the row of the chosen function. */
  markChosen() {
    all('tr', this.body_).forEach((row, at) => {
      row.classList.toggle('chosen', String(this.rows_[at].symbol) === view.get('function'));
    });
  }

  /**
   * @param {?Element} stop The one button that Tab reaches.
   * @private
   */
  stopAt_(stop) {
    for (const each of all('button', this.body_)) {
      each.tabIndex = each === stop ? 0 : -1;
    }
  }

  /** @private */
  extend_() {
    const from = this.body_.childElementCount;
    const shown = Math.min(this.rows_.length, from + PAGE_ROWS);
    this.body_.append(...this.rows_.slice(from, shown).map((row) => element('tr',
        functionCell(row.label, row.symbol),
        ...this.columns_.map((column) => element(`td${column.tag}`, column.content(row))))));
    const complete = shown === this.rows_.length;
    one('#function-count').textContent =
        (complete ? '' : `${count(shown)} of `) + plural(this.rows_.length, 'function');
    one('#more-functions').hidden = complete;
    this.markChosen();
    this.stopAt_(all('button', this.body_)[from] ?? null);
  }
}
