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
   * @return {string} Stronger the more of its width is change. Only a cause is orange or blue.
   */
  ofChange(box) {
    const cost = box.cost;
    const shade = (tone, bytes) =>
      this.mix(tone, cost.width === 0 ? 0 : 0.8 * Math.sqrt(Math.abs(bytes) / cost.width), 'same');
    if (cost.caused !== 0) {
      return shade(cost.caused > 0 ? 'more' : 'less', cost.caused);
    }
    return Math.abs(cost.moved) > Math.abs(cost.uncounted()) ?
        shade('moved', cost.moved) : shade('noise', cost.uncounted());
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
