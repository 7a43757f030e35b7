// The page: `core/` holds the state and talks to the server, `stage/` is the picture, and `panels/` all round it.

import { startSync } from './core/sync.js';
import { startChecks } from './panels/checks.js';
import { startDialog } from './panels/dialog.js';
import { startGallery } from './panels/gallery.js';
import { startHeader } from './panels/header.js';
import { startInspector } from './panels/inspector.js';
import { startItems } from './panels/items.js';
import { startLayers } from './panels/layers.js';
import { startLibrary } from './panels/library.js';
import { startProposals } from './panels/proposals.js';
import { startSheets } from './panels/sheets.js';
import { startShortcuts } from './panels/shortcuts.js';
import { startTabs } from './panels/tabs.js';
import { startTimeline } from './panels/timeline.js';
import { startCursor } from './stage/cursor.js';
import { startOverlay } from './stage/overlay.js';
import { startPicture } from './stage/picture.js';
import { startPlacing } from './stage/placing.js';
import { startPointer } from './stage/pointer.js';
import { startRoutes } from './stage/routes.js';
import { startTools } from './stage/tools.js';

// Views draw in this order. The panels come first, because the picture is fitted to the room that they leave.
startHeader();
startGallery();
startTabs();
startLayers();
startItems();
startLibrary();
startInspector();
startChecks();
startTimeline();
startTools();
startPicture();
startOverlay();
startRoutes();
startCursor();

startPointer();
startPlacing();
startDialog();
startSheets();
startProposals();
startShortcuts();
startSync();
