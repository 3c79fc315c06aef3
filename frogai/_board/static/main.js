// Shows the screen that the address names: #home, #new/GAME[/MODE], #ladder or #game/ID[/AT].

import { admit, Refusal } from "./api.js";
import { byId, capitalized, h, toast } from "./dom.js";
import { showGame } from "./game.js";
import { showHome, showLadder } from "./home.js";

let screen = new AbortController();

async function route() {
  screen.abort();
  screen = new AbortController();
  const { signal } = screen;
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  const [kind, name = "", detail] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const clear = () => {
    byId("place").replaceChildren();
    main.replaceChildren();
    main.className = "home";
    document.title = "frogai";
    scrollTo(0, 0);
    return main;
  };
  try {
    if (kind === "game") await showGame(clear, name, detail ? Number(detail) : null, signal);
    else if (kind === "ladder") await showLadder(clear, signal);
    else await showHome(clear, kind === "new" ? name : "", detail, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    clear().append(
      h("h1", { class: "fault" }, capitalized(error.message)),
      h("p", {}, h("a", { href: "#home" }, "See all games")),
    );
  }
}

// Any action may be refused, and this is the one place that says so.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal) toast(reason.message.replace(/^./, capitalized));
  if (reason instanceof Refusal || reason?.name === "AbortError") event.preventDefault();
});
await admit();
addEventListener("hashchange", route);
route();
