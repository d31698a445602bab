// Draws what a headless browser does not: an alert, a file chooser or the list of a <select>.
const BUTTONS = {
  alert: ["OK"],
  confirm: ["OK", "Cancel"],
  prompt: ["OK", "Cancel"],
  beforeunload: ["Leave", "Cancel"],
  files: ["Open", "Cancel"],
};

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function answer(text) {
  window.standIn.answer = { text };
}

function dialogFor({ kind, title, message, value = "" }) {
  const field = make("input", { value, ariaLabel: kind === "files" ? "File name" : "Answer" });
  const [accept, cancel] = BUTTONS[kind];
  const buttons = [make("button", {}, accept)];
  if (cancel) buttons.push(make("button", { type: "button", onclick: () => answer() }, cancel));
  const form = make(
    "form",
    {},
    make("h1", {}, title),
    make("p", {}, message ?? "File name"),
    kind === "prompt" || kind === "files" ? field : "",
    make("footer", {}, ...buttons),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    answer(field.value);
  };
  const dialog = make("dialog", { ariaLabel: title }, form);
  document.body.replaceChildren(dialog);
  dialog.showModal();
  field.select();
  return dialog;
}

function listFor({ options, under = { x: 0, y: 0, width: 0, height: 0 } }) {
  const items = options.map(({ label, isDisabled, isSelected }, at) => {
    const states = { ariaDisabled: String(isDisabled), ariaSelected: String(isSelected) };
    const onclick = isDisabled ? null : () => answer(String(at));
    return make("div", { role: "option", tabIndex: -1, onclick, ...states }, label);
  });
  const dialog = make("dialog", { className: "list", role: "listbox" }, ...items);
  dialog.style.minWidth = `${under.width}px`;
  document.body.replaceChildren(dialog);
  dialog.showModal();
  const { offsetWidth, offsetHeight } = dialog;
  const below = under.y + under.height;
  dialog.style.left = `${Math.round(Math.max(0, Math.min(under.x, window.innerWidth - offsetWidth)))}px`;
  dialog.style.top = `${Math.round(below + offsetHeight <= window.innerHeight ? below : Math.max(0, under.y - offsetHeight))}px`;
  items[options.findIndex(({ isSelected }) => isSelected)]?.focus();

  const enabled = items.filter(({ onclick }) => onclick);
  let typed = "";
  dialog.onkeydown = (event) => {
    const { key } = event;
    const at = enabled.indexOf(document.activeElement);
    typed = key.length === 1 ? typed + key.toLowerCase() : "";
    const named = enabled.findIndex(({ textContent }) => typed && textContent.toLowerCase().startsWith(typed));
    enabled[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: enabled.length - 1 }[key] ?? named]?.focus();
    if (key === "Enter" || key === "Tab") enabled[at]?.click();
    event.preventDefault();
  };
  // A click outside a modal dialog goes to the dialog itself.
  dialog.onclick = ({ target }) => target === dialog && answer();
  return dialog;
}

window.addEventListener("keydown", ({ key }) => key === "Escape" && answer());

window.standIn = {
  show(question) {
    this.answer = undefined;
    const { x, y, width, height } = (question.options ? listFor : dialogFor)(question).getBoundingClientRect();
    return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
  },
};
