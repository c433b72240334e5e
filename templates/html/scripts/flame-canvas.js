/** @fileoverview Lays boxes out in rows, and paints the rows that are scrolled into view. */

const ROW_HEIGHT = 20;
const MIN_ROWS = 6;
const LAZY_ROWS_AHEAD = 48;
const MIN_BOX_PIXELS = 0.5;
const MIN_ROW_PIXELS = 3;
const MIN_LABEL_PIXELS = 28;

/** @typedef {{box: !Box, x: number, width: number}} */
let Placed;

/**
 * @typedef {{
 *   fill: string,
 *   ink: string,
 *   text: function(): string,
 *   faded: boolean,
 *   hatched: boolean,
 *   outlined: boolean,
 * }}
 */
let Look;

class FlameCanvas {
  /**
   * @param {!HTMLElement} scroller
   * @param {function(!Box): !Look} lookOf
   */
  constructor(scroller, lookOf) {
    /** @private @const */
    this.scroller_ = scroller;
    /** @private @const */
    this.lookOf_ = lookOf;
    /** @private @const */
    this.canvas_ = /** @type {!HTMLCanvasElement} */ (one('canvas', scroller));
    /** @private @const */
    this.context_ = /** @type {!CanvasRenderingContext2D} */ (this.canvas_.getContext('2d'));
    /** @type {!Array<!Array<!Placed>>} By depth, from left to right. */
    this.rows = [];
    /** Whether rows are dear to work out, and so wait until they are about to be seen. */
    this.lazy = false;
    /** @private Pixels to a byte. */
    this.scale_ = 0;
  }

  /** @param {!Box} zoomed It and its ancestors get the full width. */
  layOut(zoomed) {
    const width = this.scroller_.clientWidth;
    this.scale_ = width / zoomed.cost.width;
    this.rows = zoomed.lineage().map((box) => [{box, x: 0, width}]);
    this.extend_(zoomed.depth);
  }

  /** Paints what is in view. */
  paint() {
    this.extend_(this.scroller_.scrollTop / ROW_HEIGHT);
    const {clientWidth, clientHeight, scrollTop} = this.scroller_;
    const ratio = window.devicePixelRatio;
    this.canvas_.style.height = `${clientHeight}px`;
    this.canvas_.width = Math.round(clientWidth * ratio);
    this.canvas_.height = Math.round(clientHeight * ratio);
    this.context_.scale(ratio, ratio);
    this.context_.font = `12px ${getComputedStyle(this.canvas_).fontFamily}`;
    this.context_.textBaseline = 'middle';
    const first = Math.floor(scrollTop / ROW_HEIGHT);
    for (const row of this.rows.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1)) {
      for (const placed of row) {
        this.paintBox_(placed, placed.box.depth * ROW_HEIGHT - Math.round(scrollTop));
      }
    }
  }

  /**
   * @param {number} x In the window, like y.
   * @param {number} y
   * @return {?Box}
   */
  boxAt(x, y) {
    const {left, top} = this.scroller_.getBoundingClientRect();
    const row = this.rows[Math.floor((y - top + this.scroller_.scrollTop) / ROW_HEIGHT)] ?? [];
    return row.find((each) => x - left >= each.x && x - left < each.x + each.width)?.box ?? null;
  }

  /**
   * @param {!Box} box
   * @return {!Array<number>} Its lower left corner in the window.
   */
  cornerOf(box) {
    const {left, top} = this.scroller_.getBoundingClientRect();
    const x = this.rows[box.depth]?.find((placed) => placed.box === box)?.x ?? 0;
    return [left + x, top + (box.depth + 1) * ROW_HEIGHT - this.scroller_.scrollTop];
  }

  /**
   * Scrolls, if it must, to show a box and some of what it calls.
   * @param {!Box} box
   */
  reveal(box) {
    const {clientHeight, scrollTop} = this.scroller_;
    const y = box.depth * ROW_HEIGHT;
    if (y < scrollTop || y + 4 * ROW_HEIGHT > scrollTop + clientHeight) {
      this.scroller_.scrollTop = y - 3 * ROW_HEIGHT;
    }
  }

  /**
   * @param {number} depth The first row in view.
   * @private
   */
  extend_(depth) {
    while (!this.lazy || this.rows.length < depth + LAZY_ROWS_AHEAD) {
      const row = (this.rows[this.rows.length - 1] ?? []).flatMap((above) => this.place_(above));
      // A deep sliver would make the graph tall and empty. Zooming in shows it.
      if (!row.some(({width}) => width >= MIN_ROW_PIXELS)) {
        break;
      }
      this.rows.push(row);
    }
    one('div', this.scroller_).style.height =
        `${Math.max(MIN_ROWS, this.rows.length) * ROW_HEIGHT}px`;
  }

  /**
   * @param {!Placed} parent
   * @return {!Array<!Placed>} Its children that are wide enough to see.
   * @private
   */
  place_(parent) {
    const placed = [];
    let x = parent.x;
    for (const box of parent.box.children()) {
      const width = box.cost.width * this.scale_;
      if (width < MIN_BOX_PIXELS) {
        break;
      }
      placed.push({box, x, width});
      x += width;
    }
    return placed;
  }

  /**
   * @param {!Placed} placed
   * @param {number} y
   * @private
   */
  paintBox_({box, x, width}, y) {
    const context = this.context_;
    const look = this.lookOf_(box);
    const left = Math.round(x);
    const inner = Math.max(1, Math.round(x + width) - left - 1);
    const height = ROW_HEIGHT - 1;
    context.globalAlpha = look.faded ? 0.3 : 1;
    context.fillStyle = look.fill;
    context.fillRect(left, y, inner, height);
    if (look.hatched) {
      this.hatch_(left, y, inner, height);
    }
    context.globalAlpha = look.faded ? 0.62 : 1;
    context.fillStyle = context.strokeStyle = look.ink;
    if (inner >= MIN_LABEL_PIXELS) {
      context.fillText(this.fit_(look.text(), inner - 8), left + 5, y + ROW_HEIGHT / 2);
    }
    if (look.outlined) {
      context.globalAlpha = 1;
      context.lineWidth = 2;
      context.strokeRect(left + 1, y + 1, inner - 2, height - 2);
    }
  }

  /**
   * Stripes tell "gone" from "less" without relying on colour.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @private
   */
  hatch_(x, y, width, height) {
    const context = this.context_;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    context.beginPath();
    for (let at = x - height; at < x + width; at += 8) {
      context.moveTo(at, y + height);
      context.lineTo(at + height, y);
    }
    context.globalCompositeOperation = 'destination-out';
    context.globalAlpha = 0.5;
    context.lineWidth = 2;
    context.stroke();
    context.restore();
  }

  /**
   * @param {string} text
   * @param {number} room
   * @return {string}
   * @private
   */
  fit_(text, room) {
    let fitted = text;
    for (let length = text.length; length > 0;) {
      const width = this.context_.measureText(fitted).width;
      if (width <= room) {
        break;
      }
      length = Math.min(length - 1, Math.floor(length * room / width));
      fitted = `${text.slice(0, length)}…`;
    }
    return fitted;
  }
}
