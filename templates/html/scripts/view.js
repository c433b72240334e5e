/** @fileoverview What the reader is looking at, kept in the URL fragment so that it can be shared. */

class View {
  constructor() {
    /** @private @const {!Array<!HTMLInputElement>} Each edits the setting that it is named for. */
    this.inputs_ = /** @type {!Array<!HTMLInputElement>} */ (all('input[name]'));
    /** @private @const {!Array<function()>} */
    this.watchers_ = [];
    /** @private {!URLSearchParams} */
    this.settings_ = new URLSearchParams();
    for (const input of this.inputs_) {
      on(input, 'input', () => this.set({[input.name]: input.value}));
    }
    window.addEventListener('popstate', () => this.read_());
    this.read_();
  }

  /**
   * @param {string} name
   * @return {string} Empty if unset. A choice is always one of its options.
   */
  get(name) {
    const value = this.settings_.get(name) ?? '';
    const offered = this.inputs_.some((input) => input.name === name && input.value === value);
    return offered ? value : this.initial_(name) || value;
  }

  /**
   * @param {!Object<string, string>} changes An empty value unsets.
   * @param {boolean=} undoable Whether the browser's Back button should undo it.
   */
  set(changes, undoable = false) {
    for (const [name, value] of Object.entries(changes)) {
      if (value === '' || value === this.initial_(name)) {
        this.settings_.delete(name);
      } else {
        this.settings_.set(name, value);
      }
    }
    this.announce_();
    const fragment = `#${this.settings_}`;
    if (undoable && fragment !== (location.hash || '#')) {
      history.pushState(null, '', fragment);
    } else {
      history.replaceState(null, '', fragment);
    }
  }

  /**
   * Runs an action now, and again whenever one of these settings has changed.
   * @param {!Array<string>} names
   * @param {function()} action
   */
  watch(names, action) {
    let seen = null;
    const watcher = () => {
      const values = JSON.stringify(names.map((name) => this.get(name)));
      if (values !== seen) {
        seen = values;
        action();
      }
    };
    this.watchers_.push(watcher);
    watcher();
  }

  /**
   * @param {string} name
   * @return {string}
   * @private
   */
  initial_(name) {
    return this.inputs_.find((input) => input.name === name && input.defaultChecked)?.value ?? '';
  }

  /** @private */
  read_() {
    this.settings_ = new URLSearchParams(location.hash.slice(1));
    this.announce_();
  }

  /** @private */
  announce_() {
    for (const input of this.inputs_) {
      const value = this.get(input.name);
      if (input.type === 'radio') {
        input.checked = input.value === value;
      } else if (input.value !== value) {
        input.value = value;
      }
    }
    this.watchers_.forEach((watcher) => watcher());
  }
}

const view = new View();
