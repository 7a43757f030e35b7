import { optimize as svgo4 } from 'svgo';
import { optimize as svgo3 } from 'svgo3';

/** Bundlers give each file's ids a prefix. Without one, svgo's short ids would clash on the page. */
const asBundled = (optimize) => (svg, file) => optimize(svg).data.replace(/(id="|href="#)(\w{1,2}")/g, `$1f${file}-$2`);

/** Each release of svgo with its default settings, as a function of an SVG and the number of its file. */
export const SVGO = { 'svgo 3': asBundled(svgo3), 'svgo 4': asBundled(svgo4) };
