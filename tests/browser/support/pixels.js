// Judges of a screenshot. Each takes the screen and a placed cell, and describes the pixels that are wrong.

/** The page's colour. No test art uses it, so it shows through wherever there is a hole. */
export const BACKDROP = [250, 5, 245];

function pixel({ data, width }, x, y) {
  const at = (y * width + x) * 4;
  return [data[at], data[at + 1], data[at + 2], data[at + 3]];
}

function overBackdrop(rgba) {
  const alpha = rgba[3] / 255;
  return BACKDROP.map((under, channel) => Math.round(rgba[channel] * alpha + under * (1 - alpha)));
}

function isNear(expected, actual, tolerance) {
  return expected.every((value, channel) => Math.abs(value - actual[channel]) <= tolerance);
}

/** `allowed(x, y)` gives the colours that a screen pixel of the cell may have, or null for any. */
function compare(screen, cell, allowed) {
  const wrong = [];
  for (let y = 0; y < Math.floor(cell.height); y++) {
    for (let x = 0; x < Math.floor(cell.width); x++) {
      const colours = allowed(x, y);
      const actual = pixel(screen, cell.x + x, cell.y + y);
      if (colours && !colours.some((colour) => isNear(colour, actual, cell.tolerance ?? 0))) {
        wrong.push(`(${Math.floor(x / cell.scale)}, ${Math.floor(y / cell.scale)}) is ${actual.slice(0, 3)}, not ${colours[0]}`);
      }
    }
  }
  return wrong;
}

/** At a whole scale, every pixel is the picture's. */
export function wrongPixels(screen, cell) {
  const { picture, scale } = cell;
  return compare(screen, cell, (x, y) => [overBackdrop(pixel(picture, Math.floor(x / scale), Math.floor(y / scale)))]);
}

/**
 * At a fractional scale a browser may round an edge either way, so a pixel may have any colour that the picture has
 * within one screen pixel. A seam has another: the backdrop's, a blend, or that of paint which should be covered.
 */
export function seams(screen, cell) {
  const { picture, scale } = cell;
  const around = (at, size) => [-1, 0, 1].map((step) => Math.min(Math.max(Math.floor((at + 0.5 + step) / scale), 0), size - 1));
  return compare(screen, cell, (x, y) => {
    const near = around(y, picture.height).flatMap((row) => around(x, picture.width).map((column) => pixel(picture, column, row)));
    return near.every((rgba) => rgba[3] === 255) ? near.map(overBackdrop) : null;
  });
}
