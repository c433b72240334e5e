/** @fileoverview The stacks seen through one measure and one choice of owners. */

/** A sum of bytes and blocks. Outside a comparison there is nothing before. */
class Cost {
  constructor() {
    this.before = 0;
    this.blocksBefore = 0;
    this.after = 0;
    this.blocks = 0;
    /** How wide it is drawn. Widths add up, though the larger of two sums would not. */
    this.width = 0;
  }

  /** @return {number} The change, which without a baseline is the size. */
  change() {
    return this.after - this.before;
  }

  /** @return {number} What rankings go by. */
  weight() {
    return Math.abs(this.change());
  }

  /**
   * @param {!Array<!Float64Array>} columns One for each field, in order; the width is optional.
   * @param {number} at
   * @return {!Cost} This.
   */
  add(columns, at) {
    this.before += columns[0][at];
    this.blocksBefore += columns[1][at];
    this.after += columns[2][at];
    this.blocks += columns[3][at];
    this.width += columns.length > 4 ? columns[4][at] : 0;
    return this;
  }
}

/** @typedef {{symbol: number, label: !Label, self: !Cost, total: !Cost}} */
let FunctionRow;

class Lens {
  /**
   * @param {!Stacks} stacks
   * @param {string} measure
   * @param {boolean} applicationOnly
   * @param {boolean} changesOnly
   */
  constructor(stacks, measure, applicationOnly, changesOnly) {
    /** @const */
    this.stacks = stacks;
    /** @const */
    this.measure = measure;
    /** @const */
    this.changesOnly = changesOnly;
    /** @const {number} The node that holds all that is in view. */
    this.root = applicationOnly ? 1 + stacks.owners.indexOf('application') : 0;
    /** @const {!Array<!Float64Array>} Each node's own cost, in columns. */
    this.self = [...this.columns_(stacks.self), new Float64Array(stacks.nodeCount)];
    /** @const {!Array<number>} The nodes in view at which a stack ends. */
    this.leaves = [];
    this.findLeaves_();
    /** @const {!Array<!Float64Array>} Each node's cost with all below it. */
    this.total = this.self.map((column) => this.accumulate_(column));
    /** @const {!Cost} */
    this.whole = new Cost().add(this.total, this.root);
    /** @const {!Map<number, !FunctionRow>} By symbol. */
    this.functions = this.sumFunctions_();
  }

  /**
   * @param {function(number): boolean} wanted Takes a symbol.
   * @return {!Array<number>} The leaves of the stacks that hold such a frame.
   */
  leavesUnder(wanted) {
    const {nodeCount, parents, symbols} = this.stacks;
    const under = new Uint8Array(nodeCount);
    for (let node = 1; node < nodeCount; node++) {
      under[node] = under[parents[node]] || Number(wanted(symbols[node]));
    }
    return this.leaves.filter((leaf) => under[leaf]);
  }

  /**
   * @param {!Array<number>} leaves
   * @return {!Cost}
   */
  costOf(leaves) {
    return leaves.reduce((cost, leaf) => cost.add(this.self, leaf), new Cost());
  }

  /**
   * @param {number} owner
   * @return {boolean}
   * @private
   */
  shows_(owner) {
    return this.root === 0 || this.root === owner + 1;
  }

  /**
   * @param {!Array<!Float64Array>} columns Those of every side and measure.
   * @return {!Array<!Float64Array>} Those that a Cost takes.
   * @private
   */
  columns_(columns) {
    const {measures, comparing} = this.stacks;
    const side = (number) => {
      const at = 2 * (number * measures.length + measures.indexOf(this.measure));
      return columns.slice(at, at + 2);
    };
    const nothing = new Float64Array(columns[0].length);
    return comparing ? [...side(0), ...side(1)] : [nothing, nothing, ...side(0)];
  }

  /** @private */
  findLeaves_() {
    const [before, , after, , width] = this.self;
    for (let node = 0; node < width.length; node++) {
      if (before[node] + after[node] > 0 && this.shows_(this.stacks.nodeOwners[node])) {
        this.leaves.push(node);
        // The larger side, so that a path which the candidate no longer has stays in view.
        width[node] = this.changesOnly ?
            Math.abs(after[node] - before[node]) : Math.max(before[node], after[node]);
      }
    }
  }

  /**
   * @param {!Float64Array} self
   * @return {!Float64Array}
   * @private
   */
  accumulate_(self) {
    const parents = this.stacks.parents;
    const total = new Float64Array(self);
    for (let node = total.length - 1; node > 0; node--) {
      total[parents[node]] += total[node];
    }
    return total;
  }

  /**
   * @return {!Map<number, !FunctionRow>}
   * @private
   */
  sumFunctions_() {
    const {labels, rowSymbols, rowOwners} = this.stacks;
    const self = this.columns_(this.stacks.rowSelf);
    const total = this.columns_(this.stacks.rowTotal);
    const rows = new Map();
    for (let at = 0; at < rowSymbols.length; at++) {
      const symbol = rowSymbols[at];
      if (total[0][at] + total[2][at] > 0 && this.shows_(rowOwners[at])) {
        if (!rows.has(symbol)) {
          rows.set(symbol, {symbol, label: labels[symbol], self: new Cost(), total: new Cost()});
        }
        rows.get(symbol).self.add(self, at);
        rows.get(symbol).total.add(total, at);
      }
    }
    return rows;
  }
}
