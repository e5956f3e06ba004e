// A part of a chart's canvas that is painted once and copied until what it shows changes.

import { VectorContext } from "./vector.js";

export class Layer {
  sheet = document.createElement("canvas");

  /** `paint(context)` runs only if the chart's layout, or one of `inputs`, differs from the last time. */
  draw(context, chart, inputs, paint) {
    if (context instanceof VectorContext) return paint(context);
    const { sheet } = this;
    const key = [chart.laidOut, chart.figure, ...inputs];
    if (!this.key?.every((input, i) => input === key[i])) {
      const { width, height } = chart.canvas;
      if (sheet.width !== width || sheet.height !== height) Object.assign(sheet, { width, height });
      const own = sheet.getContext("2d");
      own.setTransform(context.getTransform());
      own.clearRect(0, 0, chart.width, chart.height);
      paint(own);
      this.key = key;
    }
    context.save();
    context.resetTransform();
    context.drawImage(sheet, 0, 0);
    context.restore();
  }
}
