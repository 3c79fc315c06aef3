// Shows the screen that the address names: #home, #new/GAME[/MODE] or #game/ID[/AT].

import { Refusal, Silence } from "./api.js";
import { h, toast } from "./dom.js";
import { showGame } from "./game.js";
import { showHome } from "./home.js";

let screen = new AbortController();

async function route() {
  screen.abort();
  screen = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  const [kind, name = "", detail] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  try {
    if (kind === "game") await showGame(main, name, detail ? Number(detail) : null, screen.signal);
    else await showHome(main, kind === "new" ? name : "", detail, screen.signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    main.className = "home";
    main.replaceChildren(
      h("p", { class: "fault", role: "alert" }, error.message),
      h("p", {}, h("a", { href: "#home" }, "See all games")),
    );
  }
}

// Any action may be refused, and this is the one place that says so.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) toast(event.reason.message);
  if (event.reason instanceof Refusal || event.reason instanceof Silence) event.preventDefault();
});
addEventListener("hashchange", route);
history.replaceState(null, "", location.pathname + location.hash); // the token is a cookie by now
route();
