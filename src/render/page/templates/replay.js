"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const frames = document.querySelectorAll(".frame");
  const moves = document.querySelectorAll("#moves button");
  const graphWidth = byId("graph").querySelector("svg").viewBox.baseVal.width;
  const lastPly = frames.length - 1;
  let ply = 0;

  function show(wanted) {
    frames[ply].hidden = true;
    moves[ply].removeAttribute("aria-current");
    ply = Math.max(0, Math.min(lastPly, wanted));
    frames[ply].hidden = false;
    moves[ply].setAttribute("aria-current", "step");
    byId("counter").textContent = `${ply} / ${lastPly}`;
    byId("cursor").style.left = `${(100 * frames[ply].dataset.graphX) / graphWidth}%`;
    byId("first").disabled = byId("previous").disabled = ply === 0;
    byId("next").disabled = byId("last").disabled = ply === lastPly;
    document.querySelector("main").scrollTop = 0;
    // `scrollIntoView` would also pull a phone's page away from the picture.
    byId("moves").scrollTop = moves[ply].offsetTop - byId("moves").clientHeight / 2;
  }

  const steps = {
    first: () => show(0),
    previous: () => show(ply - 1),
    next: () => show(ply + 1),
    last: () => show(lastPly),
  };
  const keys = { Home: steps.first, ArrowLeft: steps.previous, ArrowRight: steps.next, End: steps.last };

  for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
  moves.forEach((move, index) =>
    move.addEventListener("click", () => {
      show(index);
      window.scrollTo(0, 0);
    }),
  );
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  show(0);
})();
