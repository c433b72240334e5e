/** @fileoverview The flame graph's behaviour: zoom, highlights, tooltips and keys. */

class Flame {
  /** @param {!Lens} lens */
  constructor(lens) {
    /** @private @const */
    this.element_ = one('#flame');
    /** @private @const */
    this.canvas_ = new FlameCanvas(this.element_, (box) => this.look_(box));
    /** @private */
    this.palette_ = new Palette();
    /** @private */
    this.lens_ = lens;
    /** @private {!Box} */
    this.root_ = flameBoxes(lens, false);
    /** @private {!Box} */
    this.zoomed_ = this.root_;
    /** @private {?Box} The box under the pointer, or the one that the keys have reached. */
    this.current_ = null;
    /** @private {?Uint8Array} By symbol, during a search. */
    this.matches_ = null;
    /** @private The chosen function's symbol. */
    this.chosen_ = -1;
    this.listen_();
  }

  /**
   * @param {!Lens} lens
   * @param {boolean} inverted
   */
  show(lens, inverted) {
    this.lens_ = lens;
    this.root_ = flameBoxes(lens, inverted);
    this.canvas_.lazy = inverted;
  }

  /** @param {string} path */
  zoom(path) {
    const zoomed = this.root_.follow(path);
    this.zoomed_ = zoomed;
    this.current_ = null;
    hideTooltip();
    this.canvas_.layOut(zoomed);
    this.canvas_.reveal(zoomed);
    this.canvas_.paint();
    one('#flame-summary').replaceChildren(
        element('strong', this.name_(zoomed)), `: ${summary(this.lens_, zoomed.cost)}`);
    one('#reset-zoom').hidden = zoomed === this.root_;
    one('#inspect').hidden = !this.lens_.functions.has(zoomed.symbol);
  }

  /**
   * @param {?Uint8Array} matches
   * @param {number} chosen
   * @param {number} sought The function to scroll to, if the graph is too deep to show it. If it is
   *     negative, the widest match.
   */
  highlight(matches, chosen, sought) {
    this.matches_ = matches;
    this.chosen_ = chosen;
    const below = this.canvas_.rows.slice(this.zoomed_.depth).flat();
    const marked = below.filter(({box}) => sought < 0 ? matches?.[box.symbol] : box.symbol === sought);
    if (marked.length > 0) {
      this.canvas_.reveal(marked.reduce((a, b) => b.width > a.width ? b : a).box);
    }
    this.canvas_.paint();
  }

  /** Takes up a new theme. */
  recolour() {
    this.palette_ = new Palette();
    this.canvas_.paint();
  }

  /**
   * @param {!Box} box
   * @return {string}
   * @private
   */
  name_(box) {
    return box.parent ? box.label.shortName : this.lens_.title;
  }

  /**
   * @param {!Box} box
   * @return {!Look}
   * @private
   */
  look_(box) {
    const palette = this.palette_;
    const comparing = this.lens_.stacks.comparing;
    const chosen = box.symbol === this.chosen_;
    const changed = comparing && box.cost.weight() > 0;
    const unmatched = this.matches_ !== null && !this.matches_[box.symbol];
    return {
      fill: chosen ? palette.mix('ink') : comparing ? palette.ofChange(box) : palette.ofOwner(box),
      ink: palette.mix(chosen ? 'surface' : 'ink'),
      text: () => this.name_(box) + (changed ? `  ${headline(this.lens_, box.cost)}` : ''),
      faded: !chosen && (unmatched || box.depth < this.zoomed_.depth),
      hatched: changed && box.cost.after.bytes === 0 && !chosen,
      outlined: box === this.current_,
    };
  }

  /** @private */
  listen_() {
    const graph = this.element_;
    const zoomTo = (box) => box && view.set({'zoom': box.path()}, true);
    on(graph, 'click', (event) => zoomTo(this.canvas_.boxAt(event.clientX, event.clientY)));
    on(graph, 'mousemove', (event) => {
      this.point_(this.canvas_.boxAt(event.clientX, event.clientY), event.clientX, event.clientY);
    });
    on(graph, 'mouseleave', () => this.point_(null, 0, 0));
    on(graph, 'blur', () => this.point_(null, 0, 0));
    on(graph, 'scroll', () => this.canvas_.paint());
    onKeys(graph, {
      'ArrowUp': () => this.step_((box) => box.parent),
      'ArrowDown': () => this.step_((box) => this.row_(box.depth + 1).find((b) => b.parent === box)),
      'ArrowLeft': () => this.step_((box) => this.beside_(box, -1)),
      'ArrowRight': () => this.step_((box) => this.beside_(box, 1)),
      'Enter': () => zoomTo(this.current_),
      'Escape': () => zoomTo(this.root_),
    });
    on(one('#reset-zoom'), 'click', () => {
      zoomTo(this.root_);
      graph.focus();
    });
    on(one('#inspect'), 'click', () => {
      view.set({'function': String(this.zoomed_.symbol), 'at': 'functions'}, true);
      one('#function-panel').focus();
    });
    new ResizeObserver(() => {
      // In the next frame, since the new layout can change the size that is being observed.
      requestAnimationFrame(() => {
        this.canvas_.layOut(this.zoomed_);
        this.canvas_.paint();
      });
    }).observe(graph);
  }

  /**
   * @param {number} depth
   * @return {!Array<!Box>}
   * @private
   */
  row_(depth) {
    return (this.canvas_.rows[depth] ?? []).map((placed) => placed.box);
  }

  /**
   * @param {!Box} box
   * @param {number} offset
   * @return {!Box|undefined}
   * @private
   */
  beside_(box, offset) {
    const row = this.row_(box.depth);
    return row[row.indexOf(box) + offset];
  }

  /**
   * @param {function(!Box): (?Box|undefined)} move
   * @private
   */
  step_(move) {
    const from = this.current_ ?? this.zoomed_;
    const box = move(from) ?? from;
    this.canvas_.reveal(box);
    const [x, y] = this.canvas_.cornerOf(box);
    this.point_(box, x, y);
    one('#flame-focus').textContent = `${box.label.name}: ${summary(this.lens_, box.cost)}`;
  }

  /**
   * @param {?Box} box
   * @param {number} x
   * @param {number} y
   * @private
   */
  point_(box, x, y) {
    if (box !== this.current_) {
      this.current_ = box;
      this.canvas_.paint();
    }
    if (!box) {
      hideTooltip();
      return;
    }
    const owner = box.lineage().find((each) => each.owner !== '');
    const context = [box.label.place, owner && owner !== box ? owner.label.name : ''];
    showTooltip(x, y,
        element('strong', box.parent ? box.label.name : this.lens_.title),
        element('p.note', context.filter(Boolean).join(' · ')),
        facts(costFacts(this.lens_, box.cost)));
  }
}
