// The page of "slide serve", and of the static site.

import { linkOf, setUpAddress } from "./address.js";
import { setUpBlocks } from "./blocks.js";
import { Board } from "./board.js";
import { setUpComparison } from "./compare.js";
import { setUpControls } from "./controls.js";
import { element, onClick } from "./dom.js";
import { setUpEditor } from "./editor.js";
import { prepare } from "./game.js";
import { setUpHints } from "./hints.js";
import { setUpKeeper } from "./keeper.js";
import { setUpLesson } from "./lesson.js";
import { linkTo } from "./link.js";
import { say } from "./notice.js";
import { setUpPaste } from "./paste.js";
import { setUpPlayer } from "./player.js";
import { setUpReader } from "./reader.js";
import { setUpRecent } from "./recent.js";
import { Session } from "./session.js";
import { puzzleOf } from "./sketch.js";
import { setUpSolver } from "./solver.js";
import { setUpStage } from "./stage.js";
import { setUpTiles } from "./tiles.js";
import { setUpVerdict } from "./verdict.js";

export const session = new Session();
const board = new Board(element("board"));

setUpKeeper(session);
setUpStage(session, board); // before those that mark the board that it draws
setUpEditor(session);
setUpControls(session, board);
setUpTiles(session);
setUpBlocks(session);
setUpPaste(session);
setUpReader(session);
setUpVerdict(session, board);
setUpSolver(session);
setUpHints(session);
setUpLesson(session, board);
setUpPlayer(session);
setUpComparison(session);
setUpRecent(session);
setUpAddress(session);

onClick("share", () => session.act(async () => {
  const { drafted } = session;
  const link = new URL(drafted ? linkTo(await prepare(puzzleOf(drafted))) : linkOf(session), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    throw new Error(`the link cannot be copied here; ${drafted ? "press Play, and then " : ""}copy the address from the browser's bar`);
  }
  say(`Link copied. It holds ${drafted ? "the draft" : "the board and the moves"}.`);
  element("share").textContent = "Copied";
  setTimeout(() => (element("share").textContent = "Link"), 2000);
}));
