"""An independent search for the top of a likelihood: Fisher scoring from many random starts at once."""

import numpy as np
from scipy.special import expit, log_expit


class SlowSearch:
    """Works on a model's own columns, each divided by a typical size."""

    def __init__(self, model, starts=250):
        columns = [np.ones(model.cases.rows), *model.design.columns(model.sample.values)]
        self.sizes = np.array([np.median(np.abs(one[one != 0])) for one in columns], dtype=float)
        self.x, self.events, self.trials = (
            np.column_stack(columns) / self.sizes,
            model.cases.events,
            model.cases.sizes,
        )
        self.firth, self.starts, self.rng = model.method == "firth", starts, np.random.default_rng(0)
        self.fitted = model.scaling.user(model.estimate.beta) * self.sizes
        self.at_fit = self._values(self.fitted[None])[0]

    def gain(self):
        """How much higher than the model's fit the search gets."""
        return self._best(None, 0) - self.at_fit

    def fall(self, position, value):
        """Twice the fall from the fit to the highest point found with one coefficient held."""
        return 2 * (self.at_fit - self._best(position, value * self.sizes[position]))

    def _information(self, betas):
        score = betas @ self.x.T
        weights = self.trials * expit(score) * expit(-score)
        return score, weights, (self.x.T * weights[:, None]) @ self.x

    def _values(self, betas):
        score, _, information = self._information(betas)
        values = log_expit(score) @ self.events + log_expit(-score) @ (self.trials - self.events)
        if not self.firth:
            return values
        sizes = np.linalg.eigvalsh(information).clip(1e-300)
        return np.where(sizes[:, 0] > 1e-13 * sizes[:, -1], values + np.log(sizes).sum(axis=1) / 2, -1e300)

    def _best(self, position, value):
        shape, rng = (self.starts, len(self.fitted)), self.rng
        stretch = np.exp(rng.normal(0, 1.2, (self.starts, 1)))
        betas = stretch * (self.fitted * np.exp(rng.normal(0, 0.4, shape)) + rng.normal(0, 0.3, shape))
        betas[::3] = stretch[::3] * self.fitted
        free = np.arange(shape[1]) != position
        betas[:, ~free] = value
        values, reach = self._values(betas), np.ones(self.starts)
        for turn in range(400):
            score, weights, information = self._information(betas)
            information += 1e-9 * np.eye(shape[1])
            residuals = self.events - self.trials * expit(score)
            if self.firth:
                leverage = weights * (self.x @ np.linalg.inv(information) * self.x).sum(axis=2)
                residuals += leverage * (0.5 - expit(score))
            gradient = (residuals @ self.x)[:, free, None]
            move = np.linalg.solve(information[:, free][:, :, free], gradient)[..., 0]
            tried = betas.copy()
            tried[:, free] += move * (reach / np.maximum(1, np.abs(move).max(axis=1) / 20))[:, None]
            better = (found := self._values(tried)) > values
            betas[better], values[better] = tried[better], found[better]
            reach = np.where(better, np.minimum(1, 2 * reach), reach / 4)
            if turn == 60:  # only the leaders are worth finishing
                leaders = np.argsort(-values)[:6]
                betas, values, reach = betas[leaders], values[leaders], reach[leaders]
            if reach.max() < 1e-12:
                break
        return values.max()
