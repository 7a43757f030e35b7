// Generated from the server's Rust types by `PIXPUB_UPDATE_DOCS=1 cargo test --lib typescript`.

export type Api = {
  gallery: { request: GalleryRequest, reply: Gallery },
  scene: { request: SceneRequest, reply: SceneReply },
  checks: { request: ChecksRequest, reply: Checks },
  pick: { request: PickRequest, reply: Picked },
  enclosed: { request: EnclosedRequest, reply: Array<string> },
  overlay: { request: OverlayRequest, reply: Array<Figure> },
  pending: { request: PendingRequest, reply: Pending },
  proposal: { request: ProposalRequest, reply: ProposalDetails },
  dry_run: { request: DryRunRequest, reply: DryRun },
  edit: { request: EditRequest, reply: EditReply },
  examine: { request: Upload, reply: Examined },
  import: { request: ImportRequest, reply: ImportReply },
  publish: { request: PublishRequest, reply: PublishReply },
};

/**
 * A scene or an object.
 */
export type Card = { name: string, picture: Picture | null, broken: boolean,
/**
 * An object's folder, from `objects/`.
 */
folder: string | null, output: OutputView | null,
/**
 * The pixel of an object's picture that goes on its tile.
 */
anchor: [number, number],
/**
 * A block's levels.
 */
high: number | null,
/**
 * For a sheet: its tiles or props. The gallery has none, since only the library shows them.
 */
pieces: Array<Card>, };

export type Checks = { problems: Array<Finding>,
/**
 * Each moving item's name, and how many copies of it the SVG holds.
 */
copies: Array<[string, number]>, output: OutputView | null,
/**
 * It is a scene whose file names nothing to publish.
 */
lacks_output: boolean, };

export type ChecksRequest = { subject: Subject, };

/**
 * A command of the edit registry.
 */
export type Command = { command: string, params: Record<string, unknown>,
/**
 * For `scene_key_set`: how far from where the item is at that time. For `scene_move`: how far over the ground.
 */
step?: Step | null,
/**
 * For a command that puts entries somewhere.
 */
if_hidden?: IfHidden | null,
/**
 * More edits to the same scene, in the same undo step.
 */
also?: Array<Command> | null, };

/**
 * A scene before and after a proposal.
 */
export type Comparison = { name: string, before: Picture | null, after: Picture | null,
/**
 * The bounds of the pixels that differ.
 */
changed: [number, number, number, number] | null,
/**
 * The moment and the variant that are shown: the first found in which the two differ.
 */
time: number, variant: string | null, };

/**
 * As `Element.animate` takes it.
 */
export type CssKeyframe = { offset: number, transform: string, easing: string, };

/**
 * The scene as it would be after an edit.
 */
export type DryRun = { summary: string, picture: Picture, svg: string | null, view: [number, number, number, number], figures: Array<Figure>, };

export type DryRunRequest = { subject: Subject, time: number,
/**
 * The layer that is being moved.
 */
layer?: string | null, boxes: boolean,
/**
 * Also write the SVG, which is too slow to do while the pointer moves.
 */
svg: boolean, command: string, params: Record<string, unknown>,
/**
 * For `scene_key_set`: how far from where the item is at that time. For `scene_move`: how far over the ground.
 */
step?: Step | null,
/**
 * For a command that puts entries somewhere.
 */
if_hidden?: IfHidden | null,
/**
 * More edits to the same scene, in the same undo step.
 */
also?: Array<Command> | null, };

export type EditReply = { summary: string,
/**
 * The paths that the edited entries have now.
 */
paths: Array<string>,
/**
 * The first of them that cannot be seen, if the command has `if_hidden`.
 */
hidden: Hidden | null, shown: SceneReply | null, history: History, };

export type EditRequest = { site: string,
/**
 * What the tab has open, so that the new picture can come with the reply.
 */
subject?: Subject | null,
/**
 * The version of the subject that the tab has.
 */
known_version?: string | null,
/**
 * The moment that the tab shows.
 */
time?: number | null, command: string, params: Record<string, unknown>,
/**
 * For `scene_key_set`: how far from where the item is at that time. For `scene_move`: how far over the ground.
 */
step?: Step | null,
/**
 * For a command that puts entries somewhere.
 */
if_hidden?: IfHidden | null,
/**
 * More edits to the same scene, in the same undo step.
 */
also?: Array<Command> | null, };

export type EnclosedRequest = { subject: Subject, corners: [[number, number], [number, number]], time: number, };

export type EntryView = { "kind": "item" } & ItemView | { "kind": "group" } & GroupView;

/**
 * What a dropped file holds.
 */
export type Examined = {
/**
 * Its frames, row by row.
 */
picture: Picture,
/**
 * The width and height of one.
 */
frame: [number, number], frames: number,
/**
 * Each tag's name and frames.
 */
tags: Array<[string, Array<number>]>, has_pivot: boolean,
/**
 * The site's tile, and whether it is a diamond.
 */
tile: [number, number], has_diamonds: boolean, };

/**
 * An SVG path that is drawn over the picture.
 */
export type Figure = {
/**
 * The CSS class that styles it.
 */
role: string, d: string,
/**
 * Keeps the figure on a moving item.
 */
keyframes: Array<CssKeyframe> | null, };

export type Finding = {
/**
 * The path of the entry that the problem is about.
 */
item: string | null,
/**
 * Sorting the file fixes the problem.
 */
sortable: boolean, severity: Severity, message: string, hint?: string | null,
/**
 * `file:line:column`, as far as they are known.
 */
place?: string | null,
/**
 * The line of source in three parts: before, at and after the fault.
 */
snippet?: [string, string, string] | null, };

export type Gallery = { sites: Array<SiteView>, problems: Array<ProblemView>, full: boolean, };

export type GalleryRequest = {
/**
 * Include the scenes' pictures and sizes. The editor leaves them out, because they change with every edit.
 */
full: boolean, };

/**
 * An amount beside its limit.
 */
export type Gauge = { measure: Measure, actual: number, limit: number,
/**
 * 0 within the limit.
 */
excess: number, severity: Severity, };

export type GroupView = { attributes: Array<[string, string]>, path: string, name: string, id: string | null, depth: string,
/**
 * The level that it stands on, which is the level of its route.
 */
floor: number,
/**
 * Its keys come from a route, its own or its group's, so they cannot be edited.
 */
is_routed: boolean, keys: Array<KeyView>,
/**
 * The milliseconds at which it changes place in the depth order.
 */
changes: Array<number>,
/**
 * The names of the states of all that it draws.
 */
states: Array<string>, written: Written, };

export type Hidden = { problem: ProblemView,
/**
 * The path of an entry that would show it by having the depth `front`: its own, or that of a group round it.
 */
raise: string | null, };

/**
 * What undo would take back and redo would do again.
 */
export type History = { undo: string | null, redo: string | null, };

/**
 * What to do about an entry that cannot be seen where it is put.
 */
export type IfHidden = "tell" | "regroup";

export type ImportReply = { summary: string, };

export type ImportRequest = {
/**
 * The parameters of `object_new`, but for `image`.
 */
params: Record<string, unknown>, site: string,
/**
 * The file's name.
 */
file: string,
/**
 * Its bytes in base64.
 */
data: string, };

export type ItemView = {
/**
 * Empty for a grid or an included scene.
 */
object: string,
/**
 * `sprite`, `block` or `rig`; or `grid` or `scene`, for an entry that stands for many items.
 */
object_kind: string, class: string | null, layer: string | null, facing: string, at: Position, footprint: [number, number] | null,
/**
 * An item with an ambient cannot have a track.
 */
has_ambient: boolean,
/**
 * For a grid: whether its cells are blocks. Null if it is empty.
 */
holds_blocks: boolean | null, path: string, name: string, id: string | null, depth: string,
/**
 * The level that it stands on, which is the level of its route.
 */
floor: number,
/**
 * Its keys come from a route, its own or its group's, so they cannot be edited.
 */
is_routed: boolean, keys: Array<KeyView>,
/**
 * The milliseconds at which it changes place in the depth order.
 */
changes: Array<number>,
/**
 * The names of the states of all that it draws.
 */
states: Array<string>, written: Written, };

/**
 * A key of a track.
 */
export type KeyView = { t: number, move: [number, number], show: boolean,
/**
 * These three are null where the key leaves them as they were.
 */
pose: string | null, facing: string | null, state: string | null,
/**
 * The names of the states of the pose that shows.
 */
states: Array<string>, };

/**
 * One of the scene's `layers`: a named set of items.
 */
export type LayerView = { id: string, name: string, parent: string | null, };

export type Loop = { duration: number | null, };

export type Measure = "raw" | "gzip" | "brotli" | "copies" | "copies-per-item" | "elements" | "animations" | "redraws";

/**
 * A scene's SVG in the last build.
 */
export type OutputView = { name: string, raw: number, gzip: number, budgets: Array<Gauge>, };

export type OverlayRequest = { subject: Subject, selected: Array<string>, boxes: boolean,
/**
 * None while the scene plays.
 */
time: number | null, };

export type Pending = { proposals: Array<Proposal>, history: History | null, };

export type PendingRequest = {
/**
 * The site that is open.
 */
site?: string | null, };

export type PickRequest = { subject: Subject, point: [number, number], time: number, selected?: Array<string>, };

export type Picked = {
/**
 * The item that paints the pixel, or the grid or included scene that it is from.
 */
path: string | null,
/**
 * The tile at the pixel, on the level of the frontmost block there, or else on level 0.
 */
tile: [number, number, number],
/**
 * That block's entry, which is empty for a tile of a map.
 */
ground: string | null,
/**
 * Something selected paints the pixel, though other items may hide it.
 */
is_selected: boolean, };

export type Picture = { url: string, size: [number, number], };

export type Position = { tile: [number, number, number], } | { px: [number, number], level: number, };

export type ProblemView = { severity: Severity, message: string, hint?: string | null,
/**
 * `file:line:column`, as far as they are known.
 */
place?: string | null,
/**
 * The line of source in three parts: before, at and after the fault.
 */
snippet?: [string, string, string] | null, };

/**
 * A row of the `proposal_list` command, with its site.
 */
export type Proposal = { site: string, id: string, title: string,
/**
 * Seconds since 1970.
 */
created: number, files: Array<string>, };

export type ProposalDetails = { diff: string, scenes: Array<Comparison>,
/**
 * Why the proposal no longer applies.
 */
problems: Array<ProblemView>,
/**
 * Those that the scenes would have afterwards, and do not have now.
 */
warnings: Array<ProblemView>, };

export type ProposalRequest = { site: string, id: string, };

export type PublishReply = {
/**
 * The build had no error and kept its budgets.
 */
fine: boolean, summary: string,
/**
 * Empty if there is a report, which lists the problems itself.
 */
problems: Array<ProblemView>,
/**
 * The address of the HTML report, unless the build failed.
 */
report: string | null, };

export type PublishRequest = Record<symbol, never>;

/**
 * Why a request was not carried out.
 */
export type Refusal = { problems: Array<ProblemView>, };

export type SceneReply = {
/**
 * The last good scene. Absent if the tab has this version, or if there never was a good one.
 */
scene: SceneView | null, errors: Array<ProblemView>, };

export type SceneRequest = { subject: Subject,
/**
 * The version that the tab has already.
 */
known_version?: string | null, };

export type SceneView = {
/**
 * Changes with any file that the scene is made from.
 */
version: string, file: string,
/**
 * Changes only with the scene's own file. Edits pass it as `if_version`.
 */
file_version: string, svg: string, view: [number, number, number, number],
/**
 * The centre of tile `[0, 0, 0]`.
 */
first_tile: [number, number],
/**
 * Whether its tiles are diamonds, and not rectangles.
 */
has_diamonds: boolean,
/**
 * Whether it is drawn in the file's order, and not sorted.
 */
in_file_order: boolean,
/**
 * The views that a scene can have.
 */
view_names: Array<string>,
/**
 * A tile's width and height.
 */
tile: [number, number],
/**
 * The pixels that one column, one row and one level move a point by.
 */
basis: [[number, number], [number, number], [number, number]],
/**
 * Milliseconds, or 0 for a still picture.
 */
duration: number, variants: Array<string>,
/**
 * The only variant that is published, if the scene names one.
 */
variant: string | null, layers: Array<LayerView>,
/**
 * In rest order, each group before its members.
 */
entries: Array<EntryView>, settings: Settings,
/**
 * The names of the manifest's themes.
 */
site_themes: Array<string>,
/**
 * The names of the states that its items have.
 */
states: Array<string>, };

/**
 * The scene's own keys, as they are in the file.
 */
export type Settings = { output: string | null, title: string | null, view: string | null, viewBox: [number, number, number, number] | null, margin: number | null, scale: number | null, background: string | null, themes: Array<string> | null, tick: number | null, motion: Loop | null, image: Record<string, any> | Array<Record<string, any>> | null, };

export type Severity = "error" | "warning";

/**
 * CSS colours from the manifest.
 */
export type SiteColors = { card: string | null, grid: string | null, dark: string | null, };

export type SiteView = {
/**
 * What calls name the site by.
 */
id: string, name: string, colors: SiteColors, total: Sizes | null, scenes: Array<Card>, objects: Array<Card>, };

export type Sizes = { raw: number, gzip: number, budgets: Array<Gauge>, };

/**
 * A relative move. The numbers are 16-bit so that adding them to a position cannot overflow.
 */
export type Step = { "by_tile": [number, number, number] } | { "by_px": [number, number] } | { "near": [number, number] };

/**
 * The scene or object that a tab has open.
 */
export type Subject = { site: string, kind: SubjectType, name: string,
/**
 * The default is the scene's own variant, or else the first of each run. An empty name shows all variants at once.
 */
variant?: string, };

export type SubjectType = "scene" | "object";

/**
 * A dropped file.
 */
export type Upload = { site: string,
/**
 * The file's name.
 */
file: string,
/**
 * Its bytes in base64.
 */
data: string, };

/**
 * The keys of an entry that the page shows as they are in the file.
 */
export type Written = { state: string | null, hover: string | null, click: string | null, href: string | null, title: string | null, text: string | null, color: string | null, scale: number | null, align: string | null, repeat: string | null, drift: [number, number] | null, route: { via: Array<[number, number] | { wait: number }>, speed?: number } | null, };
