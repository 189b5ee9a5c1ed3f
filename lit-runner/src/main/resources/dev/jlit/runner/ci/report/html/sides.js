// Draws the lines of two toolchains next to each other.

/** Each stretch has the lines `before` and `after`, and is `same` if it is only context. */
function sidesView({ before, after }, stretches) {
  const rows = stretches.flatMap((stretch) =>
    Array.from({ length: Math.max(stretch.before.length, stretch.after.length) }, (_, index) => {
      const [old, now] = [stretch.before[index], stretch.after[index]];
      return stretch.same
        ? element("tr", [element("td", old), element("td", now)])
        : element("tr", [sideCell(old, now, "fail"), sideCell(now, old, "pass")]);
    }),
  );
  const head = [before, after].map((name) => element("th", name, { scope: "col" }));
  return element("table.sides", [element("thead", element("tr", head)), element("tbody", rows)]);
}

/** Marks the words of a line between those that it shares, at each end, with the other side's. */
function sideCell(line, other, tone) {
  if (line === undefined) {
    return element("td.absent", [], { "aria-label": "nothing" });
  }
  const [words, others] = [line, other ?? ""].map((text) => text.match(/\w+|\W/gu) ?? []);
  const most = Math.min(words.length, others.length);
  let head = 0;
  while (head < most && words[head] === others[head]) head++;
  let tail = 0;
  while (head + tail < most && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const part = (from, to) => words.slice(from, to).join("");
  const end = words.length - tail;
  return element(`td.${tone}`, [part(0, head), head < end && element("b", part(head, end)), part(end)]);
}
