/** @fileoverview A function's callers, callees and stacks. */

/**
 * The cost is the total. Only for a caller, self is the part that the function allocates itself.
 * @typedef {{id: number, cost: !Cost, self: !Cost}}
 */
let Related;

/** Costs by the symbol at an edge's other end. An edge counts once a stack, however it recurses. */
class Edges {
  /** @param {!Lens} lens */
  constructor(lens) {
    /** @private @const */
    this.lens_ = lens;
    /** @private @const By symbol, the leaf of the last stack that counted. */
    this.lastLeaves_ = new Int32Array(lens.stacks.labels.length);
    /** @private @const {!Array<!Related>} By symbol, with holes. */
    this.edges_ = new Array(lens.stacks.labels.length);
  }

  /**
   * @param {number} id The symbol at the other end.
   * @param {number} leaf
   */
  add(id, leaf) {
    if (this.lastLeaves_[id] === 0) {
      this.edges_[id] = {id, cost: new Cost(), self: new Cost()};
    }
    if (this.lastLeaves_[id] !== leaf) {
      this.lastLeaves_[id] = leaf;
      this.edges_[id].cost.add(this.lens_.self, leaf);
    }
  }

  /**
   * @param {number} id A caller that has been added.
   * @param {number} leaf
   */
  addSelf(id, leaf) {
    this.edges_[id].self.add(this.lens_.self, leaf);
  }

  /** @return {!Array<!Related>} */
  list() {
    return this.edges_.filter(Boolean);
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
        callers.add(symbols[parents[node]], leaf);
      }
      if (symbols[parents[node]] === symbol) {
        callees.add(symbols[node], leaf);
      }
    }
    if (symbols[leaf] === symbol && lens.stacks.isFrame(parents[leaf])) {
      callers.addSelf(symbols[parents[leaf]], leaf);
    }
  }
  const ranked = (list) =>
    list.sort((a, b) => b.cost.weight() - a.cost.weight() || b.cost.after.bytes - a.cost.after.bytes);
  return {
    callers: ranked(callers.list()),
    callees: ranked(callees.list()),
    stacks: ranked(leaves.map((id) => {
      const cost = new Cost().add(lens.self, id);
      return {id, cost, self: cost};
    })),
  };
}
