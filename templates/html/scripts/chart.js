/** @fileoverview Shows a chart's values under the pointer, or at a point chosen with the keys. */

/** @param {!HTMLElement} chart */
function explainChart(chart) {
  const plot = one('.plot', chart);
  const positions = chart.dataset['positions'].split(' ').map(Number);
  const last = positions.length - 1;
  const shares = positions.map((at) => (at - positions[0]) / (positions[last] - positions[0]));
  const labels = chart.dataset['labels'].split('\n');
  const stacked = Number(chart.dataset['stacked']);
  let current = last;

  const show = (point, y) => {
    current = Math.max(0, Math.min(last, point));
    const legend = all('.legend li', chart);
    const values = legend.map((item) => Number(item.dataset['values'].split(' ')[current]));
    const rows = legend.map((item, at) => [
      element('span', ...item.cloneNode(true).childNodes),
      size(values[at]),
    ]);
    if (stacked > 1) {
      const total = values.slice(0, stacked).reduce((sum, value) => sum + value);
      rows.splice(stacked, 0, ['Total', element('strong', size(total))]);
    }
    for (const end of ['x1', 'x2']) {
      one('.cursor', plot).setAttribute(end, `${shares[current] * 100}%`);
    }
    plot.classList.add('pointed');
    const box = plot.getBoundingClientRect();
    showTooltip(box.left + shares[current] * box.width, y ?? box.top,
        element('strong', labels[current]), facts(rows));
  };
  const hide = () => {
    plot.classList.remove('pointed');
    hideTooltip();
  };

  on(plot, 'mousemove', (event) => {
    const box = plot.getBoundingClientRect();
    const distances = shares.map((share) => Math.abs(box.left + share * box.width - event.clientX));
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

all('.chart').forEach(explainChart);
