"use strict";
// The address alone decides which type is shown. The search only offers links.
document.documentElement.classList.add("scripted");
history.scrollRestoration = "manual";

const byId = (id) => document.getElementById(id);
const part = (name) => byId(`page-${name}`);
const SAVE_DELAY = 200;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function moveClass(name, ...elements) {
  for (const old of document.querySelectorAll(`.${name}`)) old.classList.remove(name);
  for (const next of elements) next?.classList.add(name);
}

// Showing the type that the address names

let siteTitle, shown, visit, saveTimer;
// Where the reader was on each visit. The history keeps a copy, which outlives a reload.
const places = new Map();

function addressedName() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function show({ takeFocus }) {
  clearTimeout(saveTimer);
  const name = addressedName();
  // An address of a key that is gone still leads to its type.
  const target = byId(name) ?? byId(name.split(/[.:]/)[0]);
  shown = target?.closest("main > *") ?? part("overview");
  moveClass("shown", shown);
  moveClass("addressed", target);
  part("missing").hidden = !name || Boolean(target);
  part("missing").textContent = `This reference has no type “${name}”. Try the search.`;
  document.title = shown === part("overview") ? siteTitle : `${shown.id} · ${siteTitle}`;
  setMenu(false);
  markCurrentLink();
  markMatchingNames();

  const isInside = target !== shown && shown.contains(target);
  const saved = history.state;
  visit = { id: saved?.id ?? Math.random(), hash: location.hash };
  const top = places.get(visit.id) ?? saved?.top;
  if (top === undefined && isInside) target.scrollIntoView();
  else scrollTo(0, top ?? 0);
  if (takeFocus) {
    const start = (isInside && target.querySelector("a")) || shown.querySelector("h2");
    start.focus({ preventScroll: true });
  }
  savePlace();
}

function savePlace() {
  if (visit.hash !== location.hash) return;
  places.set(visit.id, scrollY);
  history.replaceState({ id: visit.id, top: scrollY, query: part("search").value }, "");
}

// Browsers limit how often the history may be written, so that waits for a pause.
function savePlaceSoon() {
  if (visit.hash === location.hash) places.set(visit.id, scrollY);
  clearTimeout(saveTimer);
  saveTimer = setTimeout(savePlace, SAVE_DELAY);
}

function go(hash) {
  savePlace();
  if (hash === location.hash) history.replaceState(null, "");
  else history.pushState(null, "", hash);
  show({ takeFocus: true });
}

function markCurrentLink() {
  const panel = part("panel");
  panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const list = part(part("results").hidden ? "list" : "results");
  const link = [...list.querySelectorAll("a")].find(
    (a) => (a.dataset.type ?? a.textContent) === shown.id,
  );
  link?.setAttribute("aria-current", "page");
  if (!link || list !== part("list")) return;
  const [own, frame] = [link.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (own.top < frame.top || own.bottom > frame.bottom) {
    panel.scrollTop += own.top - frame.top - frame.height / 3;
  }
}

function setMenu(isOpen) {
  part("nav").classList.toggle("open", isOpen);
  part("menu").setAttribute("aria-expanded", isOpen);
}

// Searching

let index;
const queryWords = () => part("search").value.toLowerCase().split(/\s+/).filter(Boolean);
const unquoted = (text) => text.replace(/^"(.+)"$/, "$1");

function buildIndex() {
  return [...document.querySelectorAll("main > section")].map((section) => ({
    name: section.id,
    lower: section.id.toLowerCase(),
    members: [...section.querySelectorAll("[data-name], td > .type > code")].map((code) => ({
      text: code.textContent,
      lower: unquoted(code.textContent).toLowerCase(),
      id: code.closest("[id]").id,
    })),
    prose: [...section.querySelectorAll(".prose")]
      .map((block) => block.textContent.toLowerCase())
      .join(" "),
  }));
}

// Return how well a type matches, where a lower rank is better, and the member that matches.
function match(type, query, words) {
  const whole = words.join(" ");
  const inName = (word) => type.lower.includes(word);
  if (type.name === query) return { rank: 0 };
  if (type.lower === words.join("")) return { rank: 1 };
  const exact = type.members.find(
    ({ lower }) => lower === whole || `${type.lower}.${lower}` === whole,
  );
  if (type.lower.startsWith(words.join(""))) return { rank: 2 };
  if (exact) return { rank: 3, member: exact };
  if (words.every(inName)) return { rank: 4 };
  const rest = words.filter((word) => !inName(word));
  const holder = (word) => type.members.find(({ lower }) => lower.includes(word));
  const member = type.members.find(({ lower }) => rest.every((word) => lower.includes(word)));
  if (member) return { rank: 5, member };
  if (rest.every(holder)) return { rank: 6, member: holder(rest[0]) };
  if (rest.every((word) => type.prose.includes(word))) return { rank: 7, inProse: true };
  return null;
}

function marked(text, words) {
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = text.split(new RegExp(`(${escaped.join("|")})`, "i"));
  return pieces.map((piece, position) => (position % 2 ? element("mark", piece) : piece));
}

function resultItem({ type, member, inProse }, words) {
  const link = element("a", element("span", ...marked(type.name, words)));
  link.href = `#${encodeURI(member?.id ?? type.name)}`;
  link.dataset.type = type.name;
  if (member) link.append(element("small", element("code", ...marked(member.text, words))));
  if (inProse) link.append(element("small", "in a description"));
  return element("li", link);
}

function search() {
  const query = part("search").value.trim();
  const words = queryWords().map(unquoted);
  const hits = (query ? (index ??= buildIndex()) : [])
    .map((type) => ({ type, ...match(type, query, words) }))
    .filter((hit) => hit.rank !== undefined)
    .sort((a, b) => a.rank - b.rank || a.type.name.length - b.type.name.length);
  part("results").replaceChildren(...hits.map((hit) => resultItem(hit, words)));
  part("results").hidden = !query;
  part("list").hidden = Boolean(query);
  const count = hits.length === 1 ? "1 type matches." : `${hits.length} types match.`;
  part("count").textContent = !query ? "" : hits.length ? count : `Nothing matches “${query}”.`;
  part("panel").scrollTop = 0;
  markCurrentLink();
  markMatchingNames();
}

function markMatchingNames() {
  const words = queryWords().map(unquoted);
  const isMatch = (code) => words.some((word) => code.textContent.toLowerCase().includes(word));
  moveClass("matched", ...[...shown.querySelectorAll("[data-name]")].filter(isMatch));
}

// The keyboard and the pointer

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  const input = part("search");
  const inSearch = event.target === input;
  const links = () => [...part(part("results").hidden ? "list" : "results").querySelectorAll("a")];
  if (event.key === "/" && !inSearch) {
    input.focus();
    input.select();
  } else if (event.key === "Enter" && inSearch) {
    const first = part("results").querySelector("a");
    if (first) go(first.hash);
  } else if (event.key === "Escape" && part("nav").contains(event.target)) {
    input.value = "";
    search();
    savePlaceSoon();
    setMenu(false);
    shown.querySelector("h2").focus({ preventScroll: true });
  } else if (/^Arrow(Down|Up)$/.test(event.key) && !event.altKey && part("nav").contains(event.target)) {
    setMenu(true);
    const stops = [input, ...links()];
    stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

function onClick(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link !== part("skip")) return go(link.hash);
  setMenu(false);
  shown.querySelector("h2").focus();
}

document.addEventListener("DOMContentLoaded", () => {
  const input = part("search");
  siteTitle = document.title;
  input.value = history.state?.query ?? "";
  show({ takeFocus: false });
  search();
  addEventListener("popstate", () => show({ takeFocus: true }));
  addEventListener("scroll", savePlaceSoon, { passive: true });
  addEventListener("beforeunload", savePlace);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  input.addEventListener("input", () => {
    setMenu(Boolean(input.value) || part("nav").classList.contains("open"));
    search();
    savePlaceSoon();
  });
  input.addEventListener("focus", () => {
    if (input.value) setMenu(true);
    part("nav").classList.add("search-first");
  });
  input.addEventListener("blur", () => part("nav").classList.remove("search-first"));
  part("menu").addEventListener("click", () => {
    setMenu(!part("nav").classList.contains("open"));
    markCurrentLink();
  });
});
