// The mouse and the keyboard, for browsers that are driven through WebDriver.

const TAB = '\uE004';

/** A tab's `point` and `tab`, given a way to perform WebDriver's actions. */
export function inputThrough(perform) {
  return {
    point([x, y], { click = false } = {}) {
      const press = click ? ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })) : [];
      return perform([{ type: 'pointer', id: 'mouse', actions: [{ type: 'pointerMove', x, y }, ...press] }]);
    },
    tab: () => perform([{ type: 'key', id: 'keys', actions: ['keyDown', 'keyUp'].map((type) => ({ type, value: TAB })) }]),
  };
}
