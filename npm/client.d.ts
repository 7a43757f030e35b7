/** A scene's SVG by the scene's name, as in `pixpub:hero`, or any published file by its own, as in `pixpub:card.png`. */
declare module 'pixpub:*' {
  /** The markup, to put inline. Only an SVG exports it. */
  export const svg: string;
  /** Where the file is served. In a build, its name has a hash. */
  export const url: string;
  export const width: number;
  export const height: number;
  /** What a Content-Security-Policy must list for the inline SVG to move. `null` if the file has no `<style>`. */
  export const styleHash: string | null;
}
