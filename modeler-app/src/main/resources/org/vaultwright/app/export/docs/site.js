"use strict";

const MOST_RESULTS = 100;
const search = document.getElementById("search");
const results = document.getElementById("results");
const page = document.getElementById("page");
const cards = contents.flatMap(model => model.parts);
const entries = [...cards, ...cards.flatMap(card => card.parts), ...contents];

// Children are nodes or plain text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function icon(entry) {
  return element("i", {className: "icon " + entry.icon});
}

function menuItem(entry, className) {
  const item = element("a", {href: entry.address, className}, icon(entry), element("span", {}, entry.name));
  if (entry.address === document.body.dataset.address) {
    item.ariaCurrent = "page";
  }
  return item;
}

function showMenu() {
  const menu = document.querySelector("nav");
  for (const model of contents) {
    menu.append(menuItem(model, "model"), ...model.parts.map(card => menuItem(card, "")));
  }
  menu.querySelector("[aria-current]")?.scrollIntoView({block: "nearest"});
}

// Every word must occur. Names go before descriptions.
function find(words) {
  const holdsAll = text => words.every(word => text.toLowerCase().includes(word));
  return [...new Set([
    ...entries.filter(entry => holdsAll(entry.name.split(".").pop())),
    ...entries.filter(entry => holdsAll(entry.name)),
    ...entries.filter(entry => holdsAll(entry.name + " " + entry.description)),
  ])];
}

function resultRow(entry) {
  return element("a", {className: "row", href: entry.address},
    element("b", {}, icon(entry), entry.name),
    element("span", {className: "description"}, entry.description));
}

function showResults() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  results.hidden = words.length === 0;
  page.hidden = !results.hidden;
  const found = results.hidden ? [] : find(words);
  const count = found.length === 1 ? "1 result" : found.length + " results";
  results.replaceChildren(
    element("p", {className: "above"}, found.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${count}` : count),
    element("h1", {}, search.value),
    element("div", {className: "columns"}, ...found.slice(0, MOST_RESULTS).map(resultRow)));
}

function endSearch() {
  search.value = "";
  showResults();
}

function openColumn() {
  const column = document.getElementById(location.hash.slice(1));
  if (column) {
    column.open = true;
    column.scrollIntoView({block: "nearest"});
  }
}

search.addEventListener("input", showResults);
search.addEventListener("keydown", event => {
  if (event.key === "Enter") {
    results.querySelector("a")?.click();
  }
});
// A result may lie on this very page.
results.addEventListener("click", event => {
  if (event.target.closest("a") && !event.ctrlKey && !event.metaKey) {
    results.hidden = true;
    page.hidden = false;
  }
});
addEventListener("keydown", event => {
  if (event.key === "Escape") {
    endSearch();
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
addEventListener("hashchange", openColumn);

showMenu();
openColumn();
search.value = new URLSearchParams(location.search).get("q") ?? "";
showResults();
