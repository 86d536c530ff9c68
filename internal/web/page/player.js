// Playing a solution or a lesson back.

import { element, enable, input, make, onClick, select } from "./dom.js";
import { arrows, number, spoken } from "./words.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function setUpPlayer(session) {
  const scrubber = input("scrubber");
  let timer = 0;
  const done = () => session.game.at - (session.game.guide?.from ?? 0);

  function pause() {
    clearTimeout(timer);
    timer = 0;
    element("watch").textContent = session.game.guide?.stages ? "Play stage" : "Play";
  }

  /** A lesson pauses after each stage. @param {number} delay */
  function playAfter(delay) {
    timer = setTimeout(() => {
      const { ways = {}, stages } = session.game.guide ?? {};
      const way = ways[session.key];
      if (stages && ways[way?.to]?.stage !== way?.stage) pause();
      else playAfter(Number(select("speed").value));
      session.play(session.guided?.slice(0, 1) ?? []);
    }, delay);
    element("watch").textContent = "Pause";
  }

  /** Goes forward or back by so many moves. @param {number} by */
  function seek(by) {
    pause();
    if (by > 0) session.play(session.guided?.slice(0, by) ?? []);
    else session.go(session.game.at + Math.max(by, -done()));
  }

  session.on("load", pause);
  session.on("move", pause);
  session.on("change", () => {
    const { guided = [], ahead, position, drafted, game: { guide, at, verdict } } = session;
    element("player").hidden = !guide || verdict?.solvable === false;
    if (guided.length === 0 || !timer || drafted) pause();
    if (!guide) return;
    // The scrubber stops at each of the line's moves, but the metric may count one of those as several, or several as one.
    const made = session.lengthAt(at) - session.lengthAt(guide.from);
    const all = made + guided.length;
    scrubber.max = String(done() + guided.length);
    scrubber.value = String(done());
    scrubber.setAttribute("aria-valuetext", `move ${made} of ${all}`);
    element("place").textContent = `${number(made)} / ${session.guided ? number(all) : "…"}`;
    enable("back", done() > 0);
    enable("forward", guided.length > 0);
    enable("watch", Boolean(session.guided));
    const items = ahead.map(({ pieces, path }) => {
      const way = make("span", "", arrows(path));
      way.setAttribute("role", "img");
      way.setAttribute("aria-label", spoken(path));
      return make("li", "move", `${position.pieces[pieces[0]].label} `, way);
    });
    element("upcoming").replaceChildren(...(items.length > 0 ? items : [make("li", "", position.solved ? "No moves left" : "No way yet…")]));
  });

  scrubber.addEventListener("input", () => seek(Number(scrubber.value) - done()));
  onClick("back", () => seek(-1));
  onClick("forward", () => seek(1));
  onClick("guide-close", () => session.amend({ guide: undefined }));
  onClick("watch", () => {
    if (timer) return pause();
    const again = session.guided?.length === 0;
    if (again) seek(-done());
    return playAfter(again ? Number(select("speed").value) : 0);
  });
}
