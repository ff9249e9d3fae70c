// The keyboard's way into the source, and back. Tab stops at one file only: the one last opened.
if (document.querySelector("aside")) {
  const pane = document.querySelector("aside");
  const files = [...pane.querySelectorAll("section")];
  const names = [...pane.querySelectorAll("nav a")]; // of the files in order, then of folders
  let origin = null; // the link in the text that was followed, and where the page stood

  const back = document.createElement("button");
  back.className = "back";
  back.textContent = "Back to the text (Esc)";
  back.hidden = true;
  pane.append(back);

  const fileAt = (hash) => document.getElementById(hash.slice(1))?.closest("aside section");

  function stopOnlyAt(chosen) {
    for (const file of files) {
      for (const stop of file.querySelectorAll(".caption :is(a, button), pre")) {
        stop.tabIndex = file === chosen ? 0 : -1;
      }
    }
    names.forEach((name, i) => (name.tabIndex = files[i] === chosen ? 0 : -1));
  }

  function follow(link) {
    const file = link && fileAt(link.hash);
    if (!file) return;
    if (link.closest("main")) {
      origin = { link, top: scrollY };
      back.hidden = false;
    }
    stopOnlyAt(file);
    // The browser scrolls to the line after this click, and would take the focus away again.
    setTimeout(() => file.querySelector("pre").focus({ preventScroll: true }));
  }

  function goBack() {
    back.hidden = true;
    scrollTo({ top: origin.top });
    origin.link.focus();
  }

  function moveAmongNames(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey) names[names.indexOf(event.target) + step]?.focus();
  }

  stopOnlyAt(fileAt(location.hash) ?? files[0]);
  document.addEventListener("click", (event) => follow(event.target.closest("a")));
  back.addEventListener("click", goBack);
  pane.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !back.hidden) goBack();
  });
  pane.querySelector("nav").addEventListener("keydown", moveAmongNames);
}
