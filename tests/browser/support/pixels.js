// Judges of a screenshot. Each takes the screen and a placed cell, and says what is wrong, if anything.

/** The page's colour. No test art uses it, so it shows through wherever there is a hole. */
export const BACKDROP = [250, 5, 245];

/** The picture's bytes as they look on the page. Alpha is left as it was. */
function overBackdrop({ data }) {
  return data.map((value, at) => {
    const alpha = data[at | 3] / 255;
    return at % 4 === 3 ? value : Math.round(value * alpha + BACKDROP[at % 4] * (1 - alpha));
  });
}

/**
 * Every screen pixel of the cell must have the colour of a picture pixel within `reach` screen pixels of it.
 * With any reach, pixels near the outline of the art are not judged.
 */
function compare(screen, { picture, scale, tolerance = 0, ...cell }, reach) {
  const expected = overBackdrop(picture);
  const sources = (length, size) =>
    Array.from({ length }, (_, at) => [
      ...new Set(
        [0, -reach, reach].map((step) => Math.min(Math.max(Math.floor((at + 0.5 + step) / scale), 0), size - 1)),
      ),
    ]);
  const [columns, rows] = [sources(cell.width, picture.width), sources(cell.height, picture.height)];
  const near = (from, to) => Math.abs(expected[from] - screen.data[to]) <= tolerance;
  const excuses = (from, to) =>
    (near(from, to) && near(from + 1, to + 1) && near(from + 2, to + 2)) || (reach > 0 && expected[from + 3] < 255);

  let [count, first] = [0, ''];
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < columns.length; x++) {
      const to = ((cell.y + y) * screen.width + cell.x + x) * 4;
      const from = (rows[y][0] * picture.width + columns[x][0]) * 4;
      if (excuses(from, to)) continue;
      if (rows[y].some((row) => columns[x].some((column) => excuses((row * picture.width + column) * 4, to)))) continue;
      first ||= `(${columns[x][0]}, ${rows[y][0]}) is ${screen.data.subarray(to, to + 3).join()}, not ${expected.subarray(from, from + 3).join()}`;
      count++;
    }
  }
  return count ? `${count} wrong pixels; ${first}` : null;
}

/** At a whole scale, every pixel is the picture's. */
export const wrongPixels = (screen, cell) => compare(screen, cell, 0);

/**
 * At a fractional scale a browser may round an edge either way, so a pixel may have a neighbour's colour.
 * A seam has another: the backdrop's, a blend, or that of paint which should be covered.
 */
export const seams = (screen, cell) => compare(screen, cell, 1);
