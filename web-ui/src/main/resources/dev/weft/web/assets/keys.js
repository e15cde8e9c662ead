// One key for each answer: a control with data-key is pressed, or entered if it is a field.

/** @param {KeyboardEvent} event */
function press(event) {
  const control = document.querySelector(`#sitting [data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!(control instanceof HTMLElement)) {
    return;
  }
  event.preventDefault();
  // A key that is held, or pressed while an answer is on its way, would answer a question that nobody has read.
  if (event.repeat || document.querySelector("#sitting form.htmx-request")) {
    return;
  }
  if (control instanceof HTMLTextAreaElement) {
    control.focus();
    control.select();
  } else {
    control.click();
  }
}

/**
 * Enter sends what was typed, and with Shift begins a line. Escape gives the keys back.
 * @param {KeyboardEvent} event
 * @param {HTMLTextAreaElement} field
 */
function type(event, field) {
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    if (!event.repeat) {
      field.form?.requestSubmit();
    }
  } else if (event.key === "Escape") {
    document.getElementById("asked")?.focus();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) {
    return;
  }
  if (event.target instanceof HTMLTextAreaElement) {
    type(event, event.target);
  } else if (!(event.target instanceof HTMLInputElement)) {
    press(event);
  }
});
