// Ticking a second player in a round swaps the two.

document.addEventListener("change", ({ target }) => {
  const form = target instanceof HTMLInputElement && target.form;
  if (!form || !form.matches(".swap") || form.querySelectorAll(":checked").length < 2) return;
  form.requestSubmit();
  form.reset();
});
