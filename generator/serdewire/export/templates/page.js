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
  measureTitle();

  const isInside = target !== shown && shown.contains(target);
  const saved = history.state;
  visit = { id: saved?.id ?? Math.random(), hash: location.hash };
  const { top, focus } = places.get(visit.id) ?? saved ?? {};
  if (top === undefined && isInside) target.scrollIntoView();
  else scrollTo(0, top ?? 0);
  const start = (isInside && target.querySelector("a")) || shown.querySelector("h2");
  (linkAt(focus) ?? (takeFocus ? start : null))?.focus({ preventScroll: true });
  savePlace();
}

// The type's name stays at the top of the window, so what is scrolled to must stop below it.
function measureTitle() {
  const height = shown.querySelector("header > h2")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--title", `${height}px`);
}

// The history cannot hold an element, so a link is known by its position in a part of the page.
function focusedLink() {
  const within = document.activeElement?.closest("main > *, #page-panel > *");
  const position = [...(within?.querySelectorAll("a") ?? [])].indexOf(document.activeElement);
  return position < 0 ? null : { within: within.id, position };
}

function linkAt(focus) {
  const link = focus && byId(focus.within)?.querySelectorAll("a")[focus.position];
  return link?.offsetParent ? link : null;
}

function notePlace() {
  if (visit.hash === location.hash) places.set(visit.id, { top: scrollY, focus: focusedLink() });
}

function savePlace() {
  if (visit.hash !== location.hash) return;
  notePlace();
  history.replaceState({ id: visit.id, ...places.get(visit.id), query: part("search").value }, "");
}

// Browsers limit how often the history may be written, so that waits for a pause.
function savePlaceSoon() {
  notePlace();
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
// A name may be pasted from code or from JSON, with its quotes and in another style of case.
const unquoted = (text) => text.replace(/^["'`“‘]+|["'`”’:,]+$/g, "") || text;
const folded = (text) => (text.replace(/[_-]/g, "") || text).toLowerCase();
const queryWords = () => part("search").value.split(/\s+/).filter(Boolean).map(unquoted).map(folded);
const NAMES = "[data-name], .python > code";

function buildIndex() {
  return [...document.querySelectorAll("main > section")].map((section) => ({
    name: section.id,
    lower: folded(section.id),
    members: [...section.querySelectorAll(`${NAMES}, td > .type > code`)].map((code) => ({
      text: code.textContent,
      lower: folded(unquoted(code.textContent)),
      id: code.closest("[id]").id,
    })),
    prose: [...section.querySelectorAll(".prose")]
      .map((block) => folded(block.textContent))
      .join(" "),
  }));
}

// Return how well a type matches, where a lower rank is better, and the member that matches.
function match(type, query, words) {
  const whole = words.join(" ");
  const inName = (word) => type.lower.includes(word);
  if (type.name === unquoted(query)) return { rank: 0 };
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
  const escaped = (letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  const patterns = words.map((word) => [...word].map(escaped).join("[_-]*"));
  const pieces = text.split(new RegExp(`(${patterns.join("|")})`, "i"));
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
  const words = queryWords();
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
  const words = queryWords();
  const isMatch = (code) => words.some((word) => folded(code.textContent).includes(word));
  moveClass("matched", ...[...shown.querySelectorAll(NAMES)].filter(isMatch));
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
  addEventListener("resize", measureTitle);
  document.addEventListener("focusin", savePlaceSoon);
  // In a narrow window the open list covers the page, and would hide the focus there.
  part("main").addEventListener("focusin", () => setMenu(false));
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
