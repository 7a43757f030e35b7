// The mouse and the keyboard, for browsers that are driven through WebDriver.

const TAB = '\uE004';
const ENTER = '\uE007';

/** A tab's `point`, `drag`, `tab` and `type`, given a way to perform WebDriver's actions. */
export function inputThrough(perform) {
  const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
  const move = ([x, y]) => ({ type: 'pointerMove', x: Math.floor(x), y: Math.floor(y) });
  const mouse = (...actions) => perform([{ type: 'pointer', id: 'mouse', actions }]);
  const stroke = (value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }));
  const type = (text) => perform([{ type: 'key', id: 'keys', actions: [...text.replaceAll('\n', ENTER)].flatMap(stroke) }]);
  return {
    point: (point, { click = false } = {}) => mouse(move(point), ...(click ? [down, up] : [])),
    drag: ([first, ...others]) => mouse(move(first), down, ...others.map(move), up),
    tab: () => type(TAB),
    type,
  };
}
