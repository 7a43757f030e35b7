// The shapes of what the server sends, from `view/`.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Tile Column, row and level. */
/** @typedef {[number, number, number, number]} Rect Left, top, width and height. */

/** @typedef {{ site: string, kind: 'scene' | 'object', name: string, variant?: string }} Subject */

/**
 * @typedef {object} Problem
 * @property {'error' | 'warning'} severity
 * @property {string} message
 * @property {string} [place]
 * @property {string | null} [hint]
 * @property {[string, string, string] | null} [snippet] Its line: before, at and after the fault.
 * @property {string | null} [item] The path of the entry to blame.
 * @property {boolean} [sortable] Sorting the file fixes it.
 */

/** @typedef {{ t: number, move: Point, show: boolean, pose: string }} Key */

/**
 * @typedef {object} Item
 * @property {'sprite' | 'block' | 'rig'} kind
 * @property {string} path
 * @property {string} name
 * @property {string} object
 * @property {string | null} id
 * @property {string | null} class
 * @property {string | null} layer
 * @property {string} depth
 * @property {string} facing
 * @property {{ tile: Tile } | { px: Point, level: number }} at
 * @property {Point | null} footprint
 * @property {boolean} sways It has an ambient, and so cannot have a track.
 * @property {Key[]} keys
 * @property {number[]} [changes] The times at which it changes place.
 */

/** @typedef {{ kind: 'group', path: string, name: string, depth: string, attributes: [string, string][] }} Group */
/** @typedef {Item | Group} Entry */
/** @typedef {{ id: string, name: string, parent: string | null }} Layer */

/**
 * @typedef {object} Scene
 * @property {string} version Changes with anything that it is made from.
 * @property {string} revision Changes with its own file.
 * @property {string} file
 * @property {string} svg
 * @property {Rect} view
 * @property {Point} origin
 * @property {Point} tile A tile's width and height.
 * @property {number} duration Milliseconds, or 0 for a still picture.
 * @property {string[]} variants
 * @property {string | null} variant The only one that is published.
 * @property {Layer[]} layers
 * @property {Entry[]} entries In rest order, each group before its members.
 */

/** @typedef {{ role: string, d: string, keyframes: Keyframe[] | null }} Figure */
/** @typedef {{ picture: Picture, svg: string | null, view: Rect, figures: Figure[], summary: string }} Trial */
/** @typedef {{ path: string | null, tile: Tile }} Picked */

/** @typedef {{ measure: string, actual: number, limit: number, excess: number }} Gauge */
/** @typedef {{ raw: number, gzip: number, budgets: Gauge[] }} Sizes */
/** @typedef {Sizes & { output: string }} Output */
/** @typedef {{ problems: Problem[], copies: [string, number][], output: Output | null }} Checks */

/** @typedef {{ url: string, size: Point }} Picture */
/** @typedef {{ name: string, picture?: Picture | null, broken?: boolean, folder?: string, output?: Output | null }} Card */

/**
 * @typedef {object} Site
 * @property {string} key
 * @property {string} name
 * @property {Record<'card' | 'grid' | 'dark', string | null>} colors
 * @property {Sizes | null} total
 * @property {Card[]} scenes
 * @property {Card[]} objects
 */

/** @typedef {{ sites: Site[], problems: Problem[] }} Gallery */
/** @typedef {{ undo?: string | null, redo?: string | null }} History */
/** @typedef {{ site: string, id: string, title: string, created: number, files: string[] }} Proposal */

/**
 * A registry command. One that sets a key may give a `step` from where the item is then, in place of a `move`.
 * @typedef {{ command: string, params?: Record<string, unknown>, step?: Step }} Command
 */

/** @typedef {{ by_tile: Tile } | { by_px: Point }} Step */

export {};
