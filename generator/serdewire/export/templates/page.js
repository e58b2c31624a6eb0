const filter = document.getElementById("filter");
const links = document.querySelectorAll("nav li");
const types = [...document.querySelectorAll("section")].map((section, index) => {
  const names = [...section.querySelectorAll(".wire")].map((cell) => cell.textContent);
  return { section, link: links[index], text: [section.id, ...names].join(" ").toLowerCase() };
});

function apply() {
  const words = filter.value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const { section, link, text } of types) {
    const matches = words.every((word) => text.includes(word));
    if (section.hidden === matches) section.hidden = link.hidden = !matches;
    shown += matches;
  }
  const count = shown < types.length ? `${shown} of ${types.length}` : shown;
  document.getElementById("count").textContent = `${count} types`;
}

// A link to a type that the filter hides clears the filter.
document.addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.hash;
  if (hash && document.getElementById(decodeURIComponent(hash.slice(1)))?.hidden) {
    filter.value = "";
    apply();
  }
});
filter.addEventListener("input", apply);
