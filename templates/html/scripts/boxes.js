/** @fileoverview The boxes of a flame graph. Children are worked out only when they are needed. */

class Box {
  /**
   * @param {?Box} parent
   * @param {number} node One that has the box's label and owner.
   * @param {!Cost} cost
   * @param {function(!Box): !Array<!Box>} expand Finds its children.
   * @param {!Stacks} stacks
   */
  constructor(parent, node, cost, expand, stacks) {
    /** @const */
    this.parent = parent;
    /** @const {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @const {number} */
    this.symbol = stacks.symbols[node];
    /** @const {!Label} */
    this.label = stacks.labels[this.symbol];
    /** @const {string} Empty for the root of all owners. */
    this.owner = node === 0 ? '' : stacks.owners[stacks.nodeOwners[node]];
    /** @const */
    this.cost = cost;
    /** @private {?function(!Box): !Array<!Box>} Dropped after use, with the stacks it holds. */
    this.expand_ = expand;
    /** @private {!Array<!Box>} */
    this.children_ = [];
  }

  /** @return {!Array<!Box>} The widest first. */
  children() {
    if (this.expand_) {
      this.children_ = this.expand_(this)
          .filter((child) => child.cost.width > 0)
          .sort((a, b) => b.cost.width - a.cost.width || a.symbol - b.symbol);
      this.expand_ = null;
    }
    return this.children_;
  }

  /** @return {!Array<!Box>} From the root down to this box. */
  lineage() {
    const boxes = [];
    for (let box = this; box; box = box.parent) {
      boxes.push(box);
    }
    return boxes.reverse();
  }

  /** @return {string} The way to it from its owner, which every measure and scope can follow. */
  path() {
    return this.lineage().filter((box) => box.parent || this.parent && box.owner)
        .map((box) => box.symbol).join('.');
  }

  /**
   * @param {string} path
   * @return {!Box} The box as far along the path as this graph goes.
   */
  follow(path) {
    let box = this;
    for (const symbol of path.split('.').map(Number)) {
      const next = symbol === this.symbol ?
          this : box.children().find((child) => child.symbol === symbol);
      if (!next) {
        break;
      }
      box = next;
    }
    return box;
  }
}

/**
 * @param {!Lens} lens
 * @param {boolean} inverted Whether each owner's stacks start at their leaves.
 * @return {!Box} The root.
 */
function flameBoxes(lens, inverted) {
  const stacks = lens.stacks;

  const topDown = (parent, node) => new Box(parent, node, new Cost().add(lens.total, node), (box) => {
    if (inverted && node !== 0) {
      const leaves = lens.leaves.filter((leaf) => stacks.nodeOwners[leaf] === node - 1);
      return bottomUp(box, leaves, leaves);
    }
    const children = [];
    for (let child = stacks.firstChildren[node]; child; child = stacks.nextSiblings[child]) {
      children.push(topDown(box, child));
    }
    return children;
  }, stacks);

  // Groups stacks, given by their leaves, by the frame that each has reached on its way outwards.
  const bottomUp = (parent, leaves, reached) => {
    const groups = new Map();
    reached.forEach((node, at) => {
      if (stacks.isFrame(node)) {
        let group = groups.get(stacks.symbols[node]);
        if (!group) {
          group = {node, leaves: [], next: []};
          groups.set(stacks.symbols[node], group);
        }
        group.leaves.push(leaves[at]);
        group.next.push(stacks.parents[node]);
      }
    });
    return [...groups.values()].map((group) => new Box(parent, group.node,
        lens.costOf(group.leaves), (box) => bottomUp(box, group.leaves, group.next), stacks));
  };

  return topDown(null, lens.root);
}
