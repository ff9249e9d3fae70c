// For browser_test.py: lays a page out at a width, and answers with how far it spills sideways and
// with the text of its files. A hidden frame takes little more than half the time of a visit.
const [text, address, width, answer] = arguments;

const frame = document.createElement("iframe");
frame.style = `width: ${width}px; height: 740px; border: 0; visibility: hidden`;
frame.srcdoc = text.replace("<head>", `<head><base href="${address}">`);
frame.addEventListener("load", () => {
  const page = frame.contentDocument.documentElement;
  for (const fold of page.querySelectorAll("details")) fold.open = true;
  const spill = page.scrollWidth - page.clientWidth;
  const files = [...page.querySelectorAll("aside section")].map((file) => [
    file.querySelector(".plain").href,
    file.querySelector("pre").textContent,
  ]);
  frame.remove();
  answer({ spill, files });
});
document.body.append(frame);
