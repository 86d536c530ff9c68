// Playing a solution or a lesson back.

import { element, enable, input, make, onClick, select } from "./dom.js";
import { stageOf } from "./lesson.js";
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
    element("watch").textContent = session.game.guide?.lesson ? "Play stage" : "Play";
  }

  /** A lesson pauses after each stage. @param {number} delay */
  function playAfter(delay) {
    timer = setTimeout(() => {
      if (stageOf(session)?.left === 1) pause();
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
    const { guided, ahead, position, entry } = session;
    element("player").hidden = !guided;
    if (!guided?.length || !timer || entry.editing) pause();
    if (!guided) return;
    const all = done() + guided.length;
    scrubber.max = String(all);
    scrubber.value = String(done());
    scrubber.setAttribute("aria-valuetext", `move ${done()} of ${all}`);
    element("place").textContent = `${number(done())} / ${number(all)}`;
    enable("back", done() > 0);
    enable("forward", guided.length > 0);
    const items = ahead.map(({ pieces, path }) => {
      const way = make("span", "", arrows(path));
      way.setAttribute("role", "img");
      way.setAttribute("aria-label", spoken(path));
      return make("li", "move", `${position.pieces[pieces[0]].label} `, way);
    });
    element("upcoming").replaceChildren(...(items.length > 0 ? items : [make("li", "", "No moves left")]));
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
