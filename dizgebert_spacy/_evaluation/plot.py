"""The threshold sweep as a picture. Only this module needs matplotlib."""

from typing import BinaryIO

import numpy as np
from matplotlib.figure import Figure

from .dodiom import SWEEP
from .estimates import Results


def plot_sweep(dodiom: Results, stream: BinaryIO) -> None:
    if not SWEEP.keys() <= dodiom.keys():
        raise ValueError("There is no threshold sweep to plot, since stage 2 judged nothing.")
    figure = Figure(figsize=(6.4, 4), dpi=150, layout="constrained")
    axes = figure.subplots()
    thresholds = list(SWEEP.values())
    for measure in dodiom["stage2_on"]:
        curve = [dodiom[name][measure] or (np.nan,) * 3 for name in SWEEP]
        values, low, high = np.array(curve).T
        axes.plot(thresholds, values, marker=".", label=measure.replace("_", " "))
        axes.fill_between(thresholds, low, high, alpha=0.15)
    axes.set(xlabel="stage2_thresh", ylabel="%", xlim=(0, 1), ylim=(0, 100))
    axes.set_title("Dodiom, with 95% intervals over idioms")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(stream, format="png")
