/** @fileoverview The stacks seen through one measure and one choice of owners. */

/** A quantity of memory. */
class Amount {
  constructor() {
    this.bytes = 0;
    this.blocks = 0;
    /** Above zero for an estimate. Squares of margins add up, though margins would not. */
    this.squaredMargin = 0;
  }

  /**
   * @param {!Array<!Float64Array>} columns One for each field that is not always zero, in order.
   * @param {number} at
   */
  add(columns, at) {
    this.bytes += columns[0][at];
    this.blocks += columns[1][at];
    this.squaredMargin += columns.length > 2 ? columns[2][at] : 0;
  }
}

/**
 * The figures of every node, or of every function. Only nodes have the columns for drawing, which
 * are a Cost's width and, in a comparison, its caused and moved.
 * @typedef {{
 *   before: !Array<!Float64Array>,
 *   after: !Array<!Float64Array>,
 *   drawing: !Array<!Float64Array>,
 * }}
 */
let Figures;

/**
 * @param {!Figures} figures
 * @param {number} at
 * @return {boolean} On either side.
 */
function hasBytes({before, after}, at) {
  return after[0][at] > 0 || before.length > 0 && before[0][at] > 0;
}

/** What something costs. Outside a comparison there is nothing before. */
class Cost {
  constructor() {
    /** @const */
    this.before = new Amount();
    /** @const */
    this.after = new Amount();
    /** How wide it is drawn. Widths add up, though the larger of two sums would not. */
    this.width = 0;
    /** The part of the change that is in the stacks of causes. */
    this.caused = 0;
    /** The part that is in allocations which only changed their path. */
    this.moved = 0;
  }

  /** @return {boolean} */
  isEstimate() {
    return this.before.squaredMargin + this.after.squaredMargin > 0;
  }

  /** @return {number} The part of the change that is neither caused nor moved. */
  uncounted() {
    return this.change() - this.caused - this.moved;
  }

  /** @return {number} The change, which without a baseline is the size. */
  change() {
    return this.after.bytes - this.before.bytes;
  }

  /** @return {number} What rankings go by. */
  weight() {
    return Math.abs(this.change());
  }

  /**
   * @param {!Figures} figures
   * @param {number} at
   * @return {!Cost} This.
   */
  add({before, after, drawing}, at) {
    if (before.length > 0) {
      this.before.add(before, at);
    }
    this.after.add(after, at);
    this.width += drawing[0]?.[at] ?? 0;
    this.caused += drawing[1]?.[at] ?? 0;
    this.moved += drawing[2]?.[at] ?? 0;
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
    const own = `application-${measure}`;
    /** @private @const {number} The application has a peak of its own, in a comparison. */
    this.column_ = stacks.measures.indexOf(
        applicationOnly && stacks.measures.includes(own) ? own : measure);
    /** @private @const {!Array<boolean>} By owner. */
    this.shown_ = stacks.owners.map((id) => !applicationOnly || stacks.applicationOwners.includes(id));
    /** @const {!Figures} Each node's own cost. */
    this.self = this.figures_(stacks.self);
    /** @const {!Array<number>} The nodes in view at which a stack ends. */
    this.leaves = this.findLeaves_();
    this.self.drawing = this.drawing_();
    const sum = (columns) => columns.map((column) => this.accumulate_(column));
    /** @const {!Figures} Each node's cost with all below it that is in view. */
    this.total =
        {before: sum(this.self.before), after: sum(this.self.after), drawing: sum(this.self.drawing)};
    const present = [...new Set(this.leaves.map((leaf) => stacks.nodeOwners[leaf]))];
    /** @const {number} The node that holds all that is in view. */
    this.root = applicationOnly && present.length < 2 ? 1 + (present[0] ?? 0) : 0;
    /** @const {string} */
    this.title = applicationOnly && this.root === 0 ?
        present.sort().map((owner) => stacks.labels[1 + owner].name).join(' and ') :
        stacks.labels[this.root].name;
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
   * @param {string} shortName
   * @return {number} The symbol of its heaviest overload in view; negative if there is none.
   */
  symbolNamed(shortName) {
    const overloads = [...this.functions.values()].filter(({label}) => label.isNamed(shortName));
    return overloads.sort((a, b) => b.total.weight() - a.total.weight())[0]?.symbol ?? -1;
  }

  /**
   * @param {!Array<number>} leaves
   * @return {!Cost}
   */
  costOf(leaves) {
    return leaves.reduce((cost, leaf) => cost.add(this.self, leaf), new Cost());
  }

  /**
   * @param {!Array<!Float64Array>} columns Those of every side and measure.
   * @return {!Figures}
   * @private
   */
  figures_(columns) {
    const {fields, comparing} = this.stacks;
    const first = this.column_ * fields * (comparing ? 2 : 1);
    const side = (number) => columns.slice(first + number * fields, first + (number + 1) * fields);
    return {before: comparing ? side(0) : [], after: side(comparing ? 1 : 0), drawing: []};
  }

  /**
   * @return {!Array<number>}
   * @private
   */
  findLeaves_() {
    const leaves = [];
    for (let node = 0; node < this.stacks.nodeCount; node++) {
      if (hasBytes(this.self, node) && this.shown_[this.stacks.nodeOwners[node]]) {
        leaves.push(node);
      }
    }
    return leaves;
  }

  /**
   * @return {!Array<!Float64Array>}
   * @private
   */
  drawing_() {
    const {comparing, nodeCount, standings} = this.stacks;
    const columns = Array.from({length: comparing ? 3 : 1}, () => new Float64Array(nodeCount));
    const [widths, caused, moved] = columns;
    for (const leaf of this.leaves) {
      const before = comparing ? this.self.before[0][leaf] : 0;
      const after = this.self.after[0][leaf];
      // The larger side, so that a path which the candidate no longer has stays in view.
      widths[leaf] = this.changesOnly ? Math.abs(after - before) : Math.max(before, after);
      if (comparing && standings[leaf] !== Standing.NOTHING) {
        (standings[leaf] === Standing.CAUSE ? caused : moved)[leaf] = after - before;
      }
    }
    return columns;
  }

  /**
   * @param {!Float64Array} self
   * @return {!Float64Array}
   * @private
   */
  accumulate_(self) {
    const parents = this.stacks.parents;
    const total = new Float64Array(self.length);
    for (const leaf of this.leaves) {
      total[leaf] = self[leaf];
    }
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
    const self = this.figures_(this.stacks.rowSelf);
    const total = this.figures_(this.stacks.rowTotal);
    const rows = new Map();
    for (let at = 0; at < rowSymbols.length; at++) {
      const symbol = rowSymbols[at];
      if (hasBytes(total, at) && this.shown_[rowOwners[at]]) {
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
