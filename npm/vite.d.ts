/// <reference path="./client.d.ts" />
import type { Plugin } from 'vite';

export interface Options {
  /** A manifest, or a folder to look in, from Vite's root. By default the nearest manifest at or above the root. */
  site?: string;
}

/** Builds a pixpub site with the Vite project, and lets modules import `pixpub:SCENE`. */
export default function pixpub(options?: Options): Plugin[];
