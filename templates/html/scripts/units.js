/** @fileoverview Numbers as the rest of the report prints them, the same in every locale. */

const SIZE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

/**
 * @param {number} bytes
 * @return {string} Three significant digits in binary units.
 */
function size(bytes) {
  let value = Math.abs(bytes);
  let unit = 0;
  while (Math.round(value) >= 1024 && unit < SIZE_UNITS.length - 1) {
    value /= 1024;
    unit++;
  }
  const scale = unit === 0 || value >= 100 ? 1 : value >= 10 ? 10 : 100;
  return `${bytes < 0 ? '-' : ''}${Math.round(value * scale) / scale} ${SIZE_UNITS[unit]}`;
}

/**
 * @param {number} bytes
 * @return {string} A size with its sign.
 */
function change(bytes) {
  return (bytes > 0 ? '+' : '') + size(bytes);
}

/**
 * @param {boolean} estimated
 * @return {string} What goes before a figure.
 */
function tilde(estimated) {
  return estimated ? '~' : '';
}

/**
 * @param {number} number
 * @return {string}
 */
function count(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ',');
}

/**
 * @param {number} number
 * @param {string} noun
 * @return {string}
 */
function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/**
 * @param {number} part
 * @param {number} whole
 * @return {string}
 */
function percent(part, whole) {
  const tenths = whole === 0 ? 0 : Math.round(part / whole * 1000);
  return tenths === 0 && part > 0 ? '<0.1%' : `${(tenths / 10).toFixed(1)}%`;
}
