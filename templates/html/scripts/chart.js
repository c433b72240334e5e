/** @fileoverview Shows a chart's values under the pointer, or at a point chosen with the keys. */

/** A marked point wins the pointer from a neighbour that is at most this much nearer. */
const MARK_PULL_PIXELS = 4;

/** @param {!HTMLElement} chart */
function explainChart(chart) {
  const plot = one('.plot', chart);
  const shares = chart.dataset['shares'].split(' ').map((share) => parseFloat(share) / 100);
  const last = shares.length - 1;
  const labels = chart.dataset['labels'].split('\n');
  const stacked = Number(chart.dataset['stacked']);
  const marked = Number(chart.dataset['marked']);
  const figure = (bytes) => tilde(chart.dataset['estimated'] === 'true' && bytes > 0) + size(bytes);
  let current = last;

  const show = (point, y) => {
    current = Math.max(0, Math.min(last, point));
    const legend = all('.legend li', chart);
    const values = legend.map((item) => Number(item.dataset['values'].split(' ')[current]));
    const rows = legend.map((item, at) => [
      element('span', ...item.cloneNode(true).childNodes),
      figure(values[at]),
    ]);
    if (stacked > 1) {
      const total = values.slice(0, stacked).reduce((sum, value) => sum + value);
      rows.splice(stacked, 0, ['Total', element('strong', figure(total))]);
    }
    for (const end of ['x1', 'x2']) {
      one('.cursor', plot).setAttribute(end, `${shares[current] * 100}%`);
    }
    plot.classList.add('pointed');
    const box = plot.getBoundingClientRect();
    showTooltip(box.left + shares[current] * box.width, y ?? box.top,
        element('strong', labels[current]), facts(rows),
        ...current === marked ? one('.about-mark', chart).cloneNode(true).childNodes : []);
  };
  const hide = () => {
    plot.classList.remove('pointed');
    hideTooltip();
  };

  on(plot, 'mousemove', (event) => {
    const box = plot.getBoundingClientRect();
    const distances = shares.map((share, at) =>
      Math.abs(box.left + share * box.width - event.clientX) - (at === marked ? MARK_PULL_PIXELS : 0));
    show(distances.indexOf(Math.min(...distances)), event.clientY);
  });
  on(plot, 'mouseleave', hide);
  on(plot, 'blur', hide);
  onKeys(plot, {
    'ArrowLeft': () => show(current - 1, null),
    'ArrowRight': () => show(current + 1, null),
    'Home': () => show(0, null),
    'End': () => show(last, null),
    'Escape': hide,
  });
}

/**
 * Hides those labels of the horizontal axis that would overprint a neighbour.
 * @param {!Element} plot
 */
function thinLabels(plot) {
  const labels = all('.when', plot);
  const limit = labels.pop().getBoundingClientRect().left;
  let taken = labels.shift().getBoundingClientRect().right;
  for (const label of labels) {
    const {left, right} = label.getBoundingClientRect();
    if (!label.classList.toggle('crowded', left <= taken || right >= limit)) {
      taken = right;
    }
  }
}

for (const chart of all('.chart')) {
  explainChart(chart);
  new ResizeObserver(() => thinLabels(one('.plot', chart))).observe(chart);
}
