/** @fileoverview Reads the stacks that the page carries. PackedExplorer.java is the writer. */

/** Varints and strings. */
class PackedReader {
  /** @param {!Uint8Array} bytes */
  constructor(bytes) {
    /** @private @const */
    this.bytes_ = bytes;
    /** @private @const */
    this.decoder_ = new TextDecoder();
    /** @private */
    this.at_ = 0;
  }

  /** @return {number} */
  number() {
    let value = 0;
    // Shifts would cut the value to 32 bits.
    for (let scale = 1; ; scale *= 128) {
      const next = this.bytes_[this.at_++];
      value += (next & 127) * scale;
      if (!(next & 128)) {
        return value;
      }
    }
  }

  /** @return {string} */
  text() {
    const length = this.number();
    this.at_ += length;
    return this.decoder_.decode(this.bytes_.subarray(this.at_ - length, this.at_));
  }

  /**
   * @param {T} array
   * @return {T} The array, filled.
   * @template T
   */
  fill(array) {
    for (let at = 0; at < array.length; at++) {
      array[at] = this.number();
    }
    return array;
  }

  /**
   * @param {function(): T} readItem
   * @param {number=} length Read first, unless given.
   * @return {!Array<T>}
   * @template T
   */
  list(readItem, length = this.number()) {
    return Array.from({length}, readItem);
  }
}

/** The label of a node: a function, the root, an owner, or the remainder. */
class Label {
  /** @param {!PackedReader} reader */
  constructor(reader) {
    /** @const {string} */
    this.kind = reader.text();
    const name = reader.text();
    const location = reader.text();
    const shortened = reader.text();
    const java = this.kind === 'java';
    const classAt = location.lastIndexOf('.') + 1;
    /** @const {string} With its class and parameters, if it is a Java method. */
    this.name = java ? `${location.slice(classAt)}.${name}` : name;
    /** @const {string} As the names of sites have it. */
    this.shortName = java ? this.name.split('(')[0] : shortened || name;
    /** @const {string} Its package or library. */
    this.place = java ? location.slice(0, Math.max(0, classAt - 1)) : location;
    /** @const {string} What a search looks in. */
    this.text = java ? `${location}.${name}` : `${name} ${location}`.trim();
  }

  /**
   * @param {string} printed A name as sites print it, without its middle if it is very long.
   * @return {boolean}
   */
  isNamed(printed) {
    const [start, end] = printed.split('…');
    return end === undefined ?
        this.shortName === printed : this.shortName.startsWith(start) && this.shortName.endsWith(end);
  }
}

/**
 * What a stack is to the verdict.
 * @enum {number}
 */
const Standing = {NOTHING: 0, MOVED: 1, CAUSE: 2};

/** The call tree and the functions' sums, as Explorer.java describes them. */
class Stacks {
  /** @param {!PackedReader} reader */
  constructor(reader) {
    /** @const {boolean} */
    this.comparing = reader.number() === 2;
    /** @const {number} How many columns a side has for a measure. */
    this.fields = reader.number();
    const blockParts = reader.number();
    /** @const {boolean} */
    this.marginsHold = reader.number() === 1;
    /** @const {!Array<string>} */
    this.measures = reader.list(() => reader.text());
    /** @const {!Array<string>} */
    this.owners = reader.list(() => reader.text());
    /** @const {!Array<string>} */
    this.applicationOwners = reader.list(() => reader.text());
    /** @const {!Array<!Label>} By symbol. */
    this.labels = reader.list(() => new Label(reader));
    const columns = (length) => reader
        .list(() => reader.fill(new Float64Array(length)),
            this.measures.length * this.fields * (this.comparing ? 2 : 1))
        .map((column, at) => at % this.fields === 1 ? column.map((parts) => parts / blockParts) : column);

    /** @const {number} */
    this.nodeCount = reader.number();
    /** @const {!Int32Array} */
    this.parents = reader.fill(new Int32Array(this.nodeCount));
    /** @const {!Int32Array} */
    this.symbols = reader.fill(new Int32Array(this.nodeCount));
    /** @const {!Uint8Array} Each a Standing. Empty outside a comparison. */
    this.standings = reader.fill(new Uint8Array(this.comparing ? this.nodeCount : 0));
    /** @const {!Array<!Float64Array>} */
    this.self = columns(this.nodeCount);

    const rowCount = reader.number();
    /** @const {!Int32Array} */
    this.rowSymbols = reader.fill(new Int32Array(rowCount));
    /** @const {!Int32Array} */
    this.rowOwners = reader.fill(new Int32Array(rowCount));
    /** @const {!Array<!Float64Array>} */
    this.rowSelf = columns(rowCount);
    /** @const {!Array<!Float64Array>} */
    this.rowTotal = columns(rowCount);

    /** @const {!Int32Array} Zero for none, like the next. */
    this.firstChildren = new Int32Array(this.nodeCount);
    /** @const {!Int32Array} */
    this.nextSiblings = new Int32Array(this.nodeCount);
    /** @const {!Uint8Array} */
    this.nodeOwners = new Uint8Array(this.nodeCount);
    this.link_();
  }

  /**
   * @param {number} node
   * @return {boolean} Whether it is a frame of a stack, and not the root or an owner.
   */
  isFrame(node) {
    return node > this.owners.length;
  }

  /**
   * @param {number} leaf
   * @return {!Array<number>} The symbols of its stack, leaf first.
   */
  frames(leaf) {
    const frames = [];
    for (let node = leaf; this.isFrame(node); node = this.parents[node]) {
      frames.push(this.symbols[node]);
    }
    return frames;
  }

  /** @private */
  link_() {
    for (let node = 1; node < this.nodeCount; node++) {
      const parent = node - this.parents[node];
      this.parents[node] = parent;
      this.nextSiblings[node] = this.firstChildren[parent];
      this.firstChildren[parent] = node;
      this.nodeOwners[node] = parent === 0 ? node - 1 : this.nodeOwners[parent];
    }
  }
}

/**
 * @param {string} base64
 * @return {!Promise<!Stacks>}
 */
async function unpack(base64) {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let at = 0; at < packed.length; at++) {
    packed[at] = binary.charCodeAt(at);
  }
  const inflater = new window['DecompressionStream']('deflate');
  const plain = await new Response(new Response(packed).body.pipeThrough(inflater)).arrayBuffer();
  return new Stacks(new PackedReader(new Uint8Array(plain)));
}
