"""The same three views in matplotlib's Agg canvas, with no cost for getting the pixels to a screen."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

MOST_POINTS = 600  # sticks, and points of a curve


class MatplotlibViews:
    def __init__(self, trajectory, blitted):
        self.track, self.blitted, bowl = trajectory.track, blitted, trajectory.bowl
        data, self.problem = bowl.problem.data, bowl.problem
        x, y = data.train.features[0], data.train.target
        self.x, self.y = (each[:: 1 + len(x) // MOST_POINTS] for each in (x, y))
        self.figure = Figure((16, 9), 100)
        self.canvas = FigureCanvasAgg(self.figure)
        fit, contour, loss = self.figure.subplot_mosaic("ab;cc").values()
        fit.plot(x, y, ".", alpha=0.6)
        spans = [np.linspace(each.min() - 2, each.max() + 2, 60) for each in self.track.thetas.T]
        grid = np.stack(np.meshgrid(*spans), axis=-1)
        contour.contourf(*spans, bowl.costs(grid), 12, cmap="Blues")
        contour.clabel(contour.contour(*spans, bowl.costs(grid), 12, linewidths=0.5))
        loss.set(xlim=(0, self.track.epochs[-1]), ylim=(0, self.track.costs.max()))
        self.sticks = fit.add_collection(LineCollection([], linewidths=0.6, antialiased=False))
        self.line, self.path, self.head, self.curve = (
            axes.plot([], [], style)[0]
            for axes, style in ((fit, "-"), (contour, "-"), (contour, "o"), (loss, "-"))
        )
        (self.lit,) = fit.plot([], [], "o", markersize=3)
        self.readout = self.figure.text(0.1, 0.95, "")
        self.moving = self.sticks, self.line, self.path, self.head, self.curve, self.lit, self.readout
        for artist in self.moving:
            artist.set_animated(blitted)
        self.canvas.draw()
        self.rows, self.pixels = np.c_[x, y], fit.transData.transform(np.c_[x, y]).T.copy()
        self.background = self.canvas.copy_from_bbox(self.figure.bbox)

    def draw(self, index):
        track, scaling = self.track, self.problem.scaling
        (intercept, weight), passed = track.thetas[index], slice(0, index + 1, 1 + index // MOST_POINTS)
        predicted = intercept + weight * (self.x - scaling.shift) / scaling.scale
        ends = [self.x.argmin(), self.x.argmax()]
        self.line.set_data(self.x[ends], predicted[ends])
        self.sticks.set_segments(
            [np.c_[self.x, self.y, self.x, predicted, self.x * np.nan, self.x].reshape(-1, 2)]
        )
        self.path.set_data(*track.thetas[passed].T)
        self.head.set_data([intercept], [weight])
        self.curve.set_data(track.epochs[passed], track.costs[passed])
        self.readout.set_text(
            f"y = {intercept:.5g} + {weight:.5g} × x   Update {index}   J {track.costs[index]:.5g}"
        )
        if self.blitted:
            self.canvas.restore_region(self.background)
            for artist in self.moving:
                self.figure.draw_artist(artist)
        else:
            self.canvas.draw()

    def play(self, count):
        for index in np.linspace(1, len(self.track.updates) - 1, count).astype(int):
            self.draw(index)

    def hover(self, row):
        across, up = self.pixels - self.pixels[:, row, None]
        self.lit.set_data(*self.rows[[np.argmin(across * across + up * up)]].T)
        self.draw(len(self.track.updates) - 1)

    def select(self, row):
        (across, up), (left, bottom) = self.pixels, self.pixels[:, row]
        chosen = np.flatnonzero((across > left) & (across < left + 60) & (up > bottom) & (up < bottom + 60))
        self.lit.set_data(*self.rows[chosen[:: 1 + len(chosen) // MOST_POINTS]].T)
        self.draw(len(self.track.updates) - 1)
