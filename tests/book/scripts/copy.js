// Gives each listing and each file a Copy button, in the caption above it.
{
  function captionOf(pre) {
    const block = pre.closest("div.sourceCode") ?? pre;
    if (!block.previousElementSibling?.matches(".caption")) {
      block.insertAdjacentHTML("beforebegin", '<div class="caption"></div>');
    }
    return block.previousElementSibling;
  }

  async function copy(pre, button) {
    // A file ends in a newline. A command must not, or a terminal would run it unasked.
    const ending = pre.closest("aside") ? "\n" : "";
    try {
      await navigator.clipboard.writeText(pre.textContent + ending);
      button.textContent = "Copied";
    } catch {
      // A page from a plain http server may not use the clipboard.
      getSelection().selectAllChildren(pre);
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  }

  for (const pre of document.querySelectorAll("pre")) {
    const button = document.createElement("button");
    button.textContent = "Copy";
    button.ariaLive = "polite";
    button.addEventListener("click", () => copy(pre, button));
    captionOf(pre).append(button);
  }
}
