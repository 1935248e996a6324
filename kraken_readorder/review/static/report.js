"use strict";
// A report's pages are scripts, since a browser loads nothing else from a folder.

const awaited = new Map();

function showPage({ key, sheets }) {
  awaited.get(key)?.(sheets);
}

function loadSheets(key) {
  return new Promise((resolve, reject) => {
    awaited.set(key, resolve);
    const missing = () => reject(new Error("this page is missing from the folder report-files"));
    const script = html("script", { src: `report-files/pages/${key.slice(0, 2)}/${key}.js`, error: missing, load: () => script.remove() });
    document.head.append(script);
  });
}

start({ rows: async () => data, page: async (row, number) => (await loadSheets(row.key))[number] });
