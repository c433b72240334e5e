/** @fileoverview What every page does: themes, links to sections, and parts shown on request. */

const darkSystem = window.matchMedia('(prefers-color-scheme: dark)');

/** Scrolls to the section that the view names, or to the top. */
function scrollToSection() {
  const section = document.getElementById(view.get('at'));
  if (section) {
    section.scrollIntoView();
    section.tabIndex = -1;
    section.focus({preventScroll: true});
  } else {
    window.scrollTo(0, 0);
  }
}

/** Keeps the section last used in the view, so that a reload or a shared link opens there. */
function trackSections() {
  // The browser would restore a position from before the flame graph has its height.
  history.scrollRestoration = 'manual';
  for (const type of ['pointerdown', 'keydown']) {
    // Before the action itself, so that Back returns to the section from which a link was followed.
    one('main').addEventListener(type, (event) => {
      const section = /** @type {!Element} */ (event.target).closest('section[id]');
      if (section && section.id !== view.get('at')) {
        view.set({'at': section.id});
      }
    }, true);
  }
  window.addEventListener('popstate', scrollToSection);
}

/** Warnings qualify every figure, so they stay in sight wherever the page is scrolled to. */
function remindOfWarnings() {
  for (const warnings of all('#warnings')) {
    new IntersectionObserver((entries) => {
      one('#warning-reminder').hidden = entries.pop().isIntersecting;
    }, {rootMargin: '-80px 0px 0px'}).observe(warnings);
  }
}

document.documentElement.classList.add('scripted');

view.watch(['theme'], () => document.documentElement.setAttribute('data-theme', view.get('theme')));
on(one('#theme'), 'click', () => {
  const dark = view.get('theme') === '' ? darkSystem.matches : view.get('theme') === 'dark';
  view.set({'theme': dark ? 'light' : 'dark'});
});

for (const part of all('[data-when]')) {
  const [name, value] = part.dataset['when'].split('=');
  view.watch([name], () => {
    part.hidden = view.get(name) !== value;
  });
}

for (const unfold of all('[data-unfolds]')) {
  on(unfold, 'click', () => {
    const rows = all(`#${unfold.dataset['unfolds']} .folded`);
    rows.forEach((row) => row.classList.remove('folded'));
    unfold.hidden = true;
    one('a', rows[0]).focus({preventScroll: true});
  });
}

// Following such a link would replace the fragment, and lose the rest of the view.
for (const link of all('a[href^="#"]:not([data-find])')) {
  on(link, 'click', (event) => {
    event.preventDefault();
    view.set({'at': link.getAttribute('href').slice(1)}, true);
    scrollToSection();
  });
}
trackSections();
remindOfWarnings();
scrollToSection();
