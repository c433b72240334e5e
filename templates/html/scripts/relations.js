/** @fileoverview A function's callers, callees and stacks. */

/** @typedef {{id: number, cost: !Cost}} */
let Related;

/** Costs by the symbol at an edge's other end. An edge counts once a stack, however it recurses. */
class Edges {
  /** @param {!Lens} lens */
  constructor(lens) {
    /** @private @const */
    this.lens_ = lens;
    /** @private @const {!Map<number, {id: number, cost: !Cost, lastLeaf: number}>} */
    this.bySymbol_ = new Map();
  }

  /**
   * @param {number} node The other end.
   * @param {number} leaf
   */
  add(node, leaf) {
    const id = this.lens_.stacks.symbols[node];
    if (!this.bySymbol_.has(id)) {
      this.bySymbol_.set(id, {id, cost: new Cost(), lastLeaf: 0});
    }
    const edge = this.bySymbol_.get(id);
    if (edge.lastLeaf !== leaf) {
      edge.lastLeaf = leaf;
      edge.cost.add(this.lens_.self, leaf);
    }
  }

  /** @return {!Array<!Related>} */
  list() {
    return [...this.bySymbol_.values()];
  }
}

/**
 * @param {!Lens} lens
 * @param {number} symbol
 * @return {{callers: !Array<!Related>, callees: !Array<!Related>, stacks: !Array<!Related>}}
 *     Each with the heaviest first. The id of a stack is its leaf node.
 */
function relationsOf(lens, symbol) {
  const {parents, symbols} = lens.stacks;
  const leaves = lens.leavesUnder((each) => each === symbol);
  const callers = new Edges(lens);
  const callees = new Edges(lens);
  for (const leaf of leaves) {
    for (let node = leaf; lens.stacks.isFrame(parents[node]); node = parents[node]) {
      if (symbols[node] === symbol) {
        callers.add(parents[node], leaf);
      }
      if (symbols[parents[node]] === symbol) {
        callees.add(node, leaf);
      }
    }
  }
  const ranked = (list) =>
    list.sort((a, b) => b.cost.weight() - a.cost.weight() || b.cost.after - a.cost.after);
  return {
    callers: ranked(callers.list()),
    callees: ranked(callees.list()),
    stacks: ranked(leaves.map((id) => ({id, cost: new Cost().add(lens.self, id)}))),
  };
}
