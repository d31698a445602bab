// The report's only script. Pictures and recordings are stored once, as text, and decoded when they are first shown.

function reveal(root) {
  for (const element of root.querySelectorAll("[data-media]:not([src])")) {
    const block = document.getElementById(element.dataset.media);
    if (!block || element.closest("details:not([open])")) continue;
    const { type } = block.dataset;
    if (element instanceof HTMLImageElement) {
      element.src = `data:${type};base64,${block.textContent}`;
    } else {
      const binary = atob(block.textContent);
      const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
      // A recording begins before the app's window opens, so it is put at the first step.
      const start = element.closest(".run").querySelector("[data-seek]")?.dataset.seek ?? 0;
      element.src = `${URL.createObjectURL(new Blob([bytes], { type }))}#t=${start}`;
    }
  }
}

function play(button) {
  const video = button.closest(".run").querySelector("video");
  video.currentTime = Number(button.dataset.seek);
  video.scrollIntoView({ block: "nearest" });
  video.focus();
  // It is refused if the viewer pauses first, or if the browser has no H.264. The player shows either.
  video.play().catch(() => {});
}

// Until the page is parsed, a block may be only half there.
document.addEventListener("DOMContentLoaded", () => {
  reveal(document);
  document.addEventListener("toggle", ({ target }) => reveal(target), true);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.seek) play(button);
  else if (button) button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
});

document.addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const run of document.querySelectorAll(".run")) run.hidden = !run.dataset.name.toLowerCase().includes(wanted);
});
