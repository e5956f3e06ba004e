// The four outcomes of a cutoff.

/** @satisfies {Record<keyof Py.Cells, unknown>} `is` and `predicted` are positions in the classes: 0 is the event. */
export const CELLS = {
  fn: { name: "Missed", term: "false negatives", is: 0, predicted: 1 },
  tp: { name: "Caught", term: "true positives", is: 0, predicted: 0 },
  tn: { name: "Cleared", term: "true negatives", is: 1, predicted: 1 },
  fp: { name: "False alarms", term: "false positives", is: 1, predicted: 0 },
};
