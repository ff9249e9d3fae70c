// Shows the bar's search box, which is of no use without JavaScript, and lets "/" reach it.
{
  const form = document.querySelector("header form");
  form.hidden = false;

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === form.q || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    form.q.focus();
    form.q.select();
  });
}
