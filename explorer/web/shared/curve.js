// The model's curve from given coefficients: the one formula that the browser holds.

export const sigmoid = (score) => 1 / (1 + Math.exp(-score));

/** Each place's score: `basis` has a line per weight. */
export function scores(basis, weights) {
  const result = new Float64Array(basis[0].length);
  basis.forEach((line, j) => {
    const weight = weights[j];
    if (weight) for (let i = 0; i < result.length; i++) result[i] += weight * line[i];
  });
  return result;
}
