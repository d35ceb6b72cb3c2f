// Draws one chart of scripts/benchmark_charts.py into #chart, with each library's own defaults wherever it can.
const DRAW = {
  "chart.js"(box, { form, labels, series, colours, dark, numbers, rounded }) {
    const type = { area: "line", line: "line", pie: "pie", scatter: "scatter" }[form] ?? "bar";
    if (dark) Object.assign(Chart.defaults, { color: "#ddd", borderColor: "#444" });
    const datasets = series.map(({ name, values }, i) => ({
      label: name,
      data: form === "scatter" ? values.map((y, x) => ({ x, y })) : values,
      type: form === "mixed" && i ? "line" : type,
      fill: form === "area",
      borderWidth: rounded ? 0 : type === "bar" && !(form === "mixed" && i) ? 1 : 3,
      borderRadius: rounded ? 6 : 0,
      ...(colours && form !== "pie" && { backgroundColor: colours[i], borderColor: colours[i] }),
    }));
    const stacked = form === "stacked";
    new Chart(box.appendChild(document.createElement("canvas")), {
      type,
      data: { labels, datasets },
      plugins: numbers ? [ChartDataLabels] : [],
      options: {
        animation: false,
        maintainAspectRatio: false,
        indexAxis: form === "horizontal" ? "y" : "x",
        plugins: { datalabels: { anchor: "end", align: "end" } },
        scales: form === "pie" ? {} : { x: { stacked }, y: { stacked, grace: numbers ? "10%" : 0 } },
      },
    });
  },
  apexcharts(box, { form, labels, series, colours, dark, numbers, rounded }) {
    const type = { area: "area", line: "line", mixed: "line", pie: "pie", scatter: "scatter" }[form] ?? "bar";
    const lines = series.map(({ name, values }, i) => ({
      name,
      data: values,
      ...(form === "mixed" && { type: i ? "line" : "column" }),
    }));
    new ApexCharts(box, {
      chart: { type, height: "100%", stacked: form === "stacked", animations: { enabled: false }, background: "none" },
      ...(form === "pie" ? { series: series[0].values, labels } : { series: lines, xaxis: { categories: labels } }),
      ...(colours && { colors: colours }),
      theme: { mode: dark ? "dark" : "light" },
      dataLabels: { enabled: numbers },
      plotOptions: { bar: { horizontal: form === "horizontal", borderRadius: rounded ? 4 : 0 } },
    }).render();
  },
  echarts(box, { form, labels, series, colours, dark, numbers, rounded }) {
    const type = { area: "line", line: "line", pie: "pie", scatter: "scatter" }[form] ?? "bar";
    const axes = [{ type: "category", data: labels }, { type: "value" }];
    const [xAxis, yAxis] = form === "horizontal" ? axes.reverse() : axes;
    echarts.init(box, dark ? "dark" : null, { renderer: rounded ? "svg" : "canvas" }).setOption({
      animation: false,
      legend: {},
      ...(colours && { color: colours }),
      ...(form !== "pie" && { xAxis, yAxis }),
      series: series.map(({ name, values }, i) => ({
        name,
        type: form === "mixed" && i ? "line" : type,
        data: form === "pie" ? values.map((value, j) => ({ value, name: labels[j] })) : values,
        stack: form === "stacked" ? "all" : undefined,
        areaStyle: form === "area" ? {} : undefined,
        itemStyle: { borderRadius: rounded ? 4 : 0 },
        label: { show: numbers, position: form === "horizontal" ? "right" : "top" },
      })),
    });
  },
  plotly(box, { form, labels, series, colours, dark, numbers, rounded }) {
    const traces = series.map(({ name, values }, i) => {
      if (form === "pie") return { type: "pie", labels, values };
      const shared = { name, marker: { color: colours?.[i], cornerradius: rounded ? 5 : 0 } };
      if (["line", "area", "scatter"].includes(form) || (form === "mixed" && i)) {
        const mode = form === "scatter" ? "markers" : "lines";
        return { ...shared, x: labels, y: values, mode, fill: form === "area" ? "tozeroy" : "none" };
      }
      const places = form === "horizontal" ? { x: values, y: labels, orientation: "h" } : { x: labels, y: values };
      return { ...shared, ...places, type: "bar", text: numbers ? values.map(String) : undefined };
    });
    const paper = dark
      ? { paper_bgcolor: "#16181d", plot_bgcolor: "#16181d", font: { color: "#ddd" } }
      : { plot_bgcolor: rounded ? "#e5ecf6" : "#fff" };
    const category = form === "horizontal" ? "yaxis" : "xaxis";
    Plotly.newPlot(box, traces, {
      ...paper,
      [category]: { type: "category" },
      barmode: form === "stacked" ? "stack" : "group",
      margin: { t: 30, b: 50, r: 20 },
    });
  },
  "plain SVG"(box, { form, labels, series, colours, dark, numbers, rounded }) {
    const [width, height, turned] = [box.clientWidth, box.clientHeight, form === "horizontal"];
    const paint = (i) => colours?.[i] ?? `url(#fade${i})`;
    const all = series.flatMap(({ values }) => values);
    const tick = 10 ** Math.floor(Math.log10(Math.max(...all.map(Math.abs)))) * (form === "stacked" ? 5 : 2);
    const low = Math.floor(Math.min(0, ...all) / tick) * tick;
    const high = Math.ceil((Math.max(...all) * (form === "stacked" ? series.length : 1)) / tick) * tick;
    const along = (value) => ((value - low) / (high - low)) * (turned ? width - 130 : height - 70);
    const pitch = (turned ? height - 60 : width - 70) / labels.length;
    const at = (across, value) => (turned ? [70 + along(value), 30 + across] : [60 + across, height - 30 - along(value)]);
    const text = ([x, y], dx, dy, anchor, words) =>
      `<text x="${x + dx}" y="${y + dy}" text-anchor="${anchor}" fill="${dark ? "#ccc" : "#555"}">${words}</text>`;
    let svg = [210, 20, 130].map((hue, i) => `<linearGradient id="fade${i}" x2="0" y2="1">
      <stop stop-color="hsl(${hue} 80% 60%)"/><stop offset="1" stop-color="hsl(${hue} 80% 40%)"/></linearGradient>`).join("");
    for (let value = low; value <= high && !numbers; value += tick / 2) {
      svg += `<path d="M${at(0, value)}L${at(pitch * labels.length, value)}" stroke="#8884" stroke-dasharray="3 3"/>`;
      const words = tick > 2000 ? `$${value / 1000}k` : value;
      svg += turned ? text(at(pitch * labels.length, value), 0, 16, "middle", words) : text(at(0, value), -8, 4, "end", words);
    }
    labels.forEach((label, j) => {
      const foot = at(pitch * (j + 0.5), low);
      svg += turned ? text(foot, -66, 4, "start", label) : text(foot, 0, 20, "middle", label);
    });
    series.forEach(({ values }, i) => {
      const points = values.map((value, j) => at(pitch * (j + 0.5), value));
      if (form === "line" || (form === "mixed" && i)) {
        svg += `<polyline points="${points.join(" ")}" fill="none" stroke="${paint(i)}" stroke-width="2"/>`;
      } else if (form === "area") {
        svg += `<polygon points="${at(pitch / 2, 0)} ${points.join(" ")} ${at(pitch * (labels.length - 0.5), 0)}" fill="${paint(i)}"/>`;
      } else if (form === "scatter" || form === "pie") {
        for (const [x, y] of points) svg += `<circle cx="${x}" cy="${y}" r="${form === "pie" ? 30 : 6}" fill="${paint(i)}"/>`;
      } else {
        const share = (0.7 * pitch) / (form === "grouped" ? series.length : 1);
        values.forEach((value, j) => {
          const start = pitch * (j + 0.15) + (form === "grouped" ? i * share : 0);
          const base = form === "stacked" ? series.slice(0, i).reduce((sum, one) => sum + one.values[j], 0) : 0;
          const [[x1, y1], [x2, y2]] = [at(start, base), at(start + share - 2, base + value)];
          svg += `<rect x="${Math.min(x1, x2)}" y="${Math.min(y1, y2)}" width="${Math.abs(x2 - x1)}"
            height="${Math.abs(y2 - y1)}" rx="${rounded ? 6 : 0}" fill="${paint(i)}"/>`;
          const tip = at(start + share / 2, base + value);
          if (numbers) svg += turned ? text(tip, 6, 4, "start", value) : text(tip, 0, value < 0 ? 14 : -6, "middle", value);
        });
      }
    });
    const legend = series.map(({ name }, i) => `<rect x="${60 + 100 * i}" width="12" height="12" fill="${paint(i)}"/>`
      + text([78 + 100 * i, 11], 0, 0, "start", name));
    box.innerHTML = `<svg width="${width}" height="${height}" font-size="12" font-family="sans-serif">${svg}${legend.join("")}</svg>`;
  },
};
