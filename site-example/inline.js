// A page's CSS reaches a scene's groups only when the SVG is inline. A site generator would paste it in at build
// time; this page has none, so it swaps the <img> here. Browsers refuse fetch() on file: pages, which keep the <img>.

/** @param {HTMLImageElement} image */
async function inline(image) {
  const response = await fetch(image.src);
  if (!response.ok) return;
  const scene = document.createElement('div');
  scene.className = image.className;
  scene.innerHTML = await response.text();
  image.replaceWith(scene);
}

if (location.protocol !== 'file:') {
  [...document.images].filter((image) => 'inline' in image.dataset).forEach(inline);
}

// The picture follows `data-theme` on any element round it, and the system's setting without one.
const night = /** @type {HTMLInputElement} */ (document.getElementById('night'));
night.checked = matchMedia('(prefers-color-scheme: dark)').matches;
night.addEventListener('change', () => (document.documentElement.dataset.theme = night.checked ? 'dark' : 'light'));
