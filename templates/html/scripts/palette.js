/** @fileoverview The colours of a flame graph's boxes, mixed from the theme's tones. */

class Palette {
  constructor() {
    /** @private @const {!Map<string, !Array<number>>} */
    this.tones_ = new Map();
  }

  /**
   * @param {string} tone
   * @param {number=} strength From zero, which gives the ground, to one.
   * @param {string=} ground
   * @return {string} A CSS colour.
   */
  mix(tone, strength = 1, ground = 'surface') {
    const under = this.channels_(ground);
    return `rgb(${this.channels_(tone).map((over, at) =>
        Math.round(under[at] + (over - under[at]) * strength))})`;
  }

  /**
   * @param {!Box} box
   * @return {string} Its owner's colour, varied a little so that neighbours stand apart.
   */
  ofOwner(box) {
    if (box.owner === '' || box.label.kind === 'remainder') {
      return this.mix('same');
    }
    const strength = box.label.kind === 'native' ? 0.38 : 0.58;
    return this.mix(box.owner, strength + (box.symbol * 7 % 5) * 0.015);
  }

  /**
   * @param {!Box} box
   * @return {string} Stronger the more of its width is change.
   */
  ofChange(box) {
    const share = box.cost.width === 0 ? 0 : box.cost.weight() / box.cost.width;
    return this.mix(box.cost.change() > 0 ? 'more' : 'less', 0.8 * Math.sqrt(share), 'same');
  }

  /**
   * A canvas cannot use CSS variables, so an element is asked what they come to.
   * @param {string} tone
   * @return {!Array<number>}
   * @private
   */
  channels_(tone) {
    if (!this.tones_.has(tone)) {
      const probe = element(`span.swatch.tone-${tone}`);
      document.body.append(probe);
      this.tones_.set(tone, getComputedStyle(probe).backgroundColor.match(/\d+/g).map(Number));
      probe.remove();
    }
    return this.tones_.get(tone);
  }
}
