/** @fileoverview The page's one tooltip. */

const TOOLTIP_GAP = 14;

/**
 * Shows it beside a point of the window, and wholly inside the window.
 * @param {number} x
 * @param {number} y
 * @param {...!Node} content
 */
function showTooltip(x, y, ...content) {
  const tooltip = one('#tooltip');
  tooltip.replaceChildren(...content);
  tooltip.hidden = false;
  const beside = (at, length, room) => {
    const fits = at + TOOLTIP_GAP + length < room;
    return `${Math.max(4, fits ? at + TOOLTIP_GAP : at - TOOLTIP_GAP - length)}px`;
  };
  tooltip.style.left = beside(x, tooltip.offsetWidth, document.documentElement.clientWidth);
  tooltip.style.top = beside(y, tooltip.offsetHeight, window.innerHeight);
}

/** Hides it. */
function hideTooltip() {
  one('#tooltip').hidden = true;
}

window.addEventListener('scroll', hideTooltip);
