// The page of "slide serve", and of the static site.

import { linkOf, reopen, setUpAddress } from "./address.js";
import { setUpBlocks } from "./blocks.js";
import { Board } from "./board.js";
import { setUpComparison } from "./compare.js";
import { setUpControls } from "./controls.js";
import { element, onClick } from "./dom.js";
import { setUpEditor } from "./editor.js";
import { prepare } from "./game.js";
import { setUpHints } from "./hints.js";
import { setUpLesson } from "./lesson.js";
import { linkTo } from "./link.js";
import { tell } from "./notice.js";
import { firstGame } from "./plain.js";
import { setUpPlayer } from "./player.js";
import { setUpReader } from "./reader.js";
import { Session } from "./session.js";
import { setUpSolver } from "./solver.js";
import { setUpStage } from "./stage.js";
import * as store from "./store.js";
import { setUpTiles } from "./tiles.js";
import { setUpVerdict } from "./verdict.js";

export const session = new Session();
const board = new Board(element("board"));

setUpStage(session, board); // first, since the others mark the board that it draws
const draft = setUpEditor(session);
setUpControls(session, board);
setUpTiles(session);
setUpBlocks(session);
setUpReader(session);
setUpVerdict(session, board);
setUpSolver(session);
setUpHints(session);
setUpLesson(session, board);
setUpPlayer(session);
setUpComparison(session);
setUpAddress(session);

for (const kind of ["tiles", "blocks"]) {
  session.on("load", () => element(`kind-${kind}`).setAttribute("aria-pressed", String(session.puzzle.kind === kind)));
  onClick(`kind-${kind}`, () => session.act(async () => {
    if (session.puzzle.kind === kind || reopen(session, store.get(`last ${kind}`), true)) return;
    session.open(kind === "tiles" ? firstGame() : await prepare({ kind: "blocks", board: "huarong-dao" }));
  }));
}

onClick("share", () => session.act(async () => {
  const drafted = draft();
  const link = new URL(drafted ? linkTo(await prepare(drafted)) : linkOf(session), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    tell(`Link copied. It holds ${drafted ? "the draft" : "the board and the moves"}.`);
  } catch {
    tell(drafted ? "Press Done, and then copy the address from the browser's bar." : "Copy the address from the browser's bar: it holds the board and the moves.");
  }
}));
