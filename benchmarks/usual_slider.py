"""The usual way to build a cutoff page, to compare with: `streamlit run` this, with the number of rows.

It is given every advantage: the fit and the curves are cached and thinned, so a move only counts and draws.
"""

import sys

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from tests.cases import random_table


@st.cache_resource
def prepare(rows: int) -> tuple:
    frame = random_table(rows, 3)
    y = frame.pop("y").to_numpy()
    p = LogisticRegression().fit(frame, y).predict_proba(frame)[:, 1]
    precision, recall, _ = metrics.precision_recall_curve(y, p)
    curves = [metrics.roc_curve(y, p)[:2], (recall, precision)]
    bars = [np.histogram(p[y == kind], 50, (0, 1))[0] for kind in (1, 0)]
    return y, p, bars, [[along[:: 1 + len(along) // 500] for along in curve] for curve in curves]


y, p, bars, curves = prepare(int(sys.argv[1]))
cutoff = st.slider("Cutoff", 0.0, 1.0, 0.5)
tn, fp, fn, tp = metrics.confusion_matrix(y, p >= cutoff).ravel()
st.text(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")
middles = np.linspace(0.01, 0.99, 50)
figures = [go.Figure([go.Bar(x=middles, y=bars[0]), go.Bar(x=middles, y=-bars[1])]).add_vline(cutoff)]
places = [(fp / (fp + tn), tp / (tp + fn)), (tp / (tp + fn), tp / max(1, tp + fp))]
for (across, up), (x, height) in zip(curves, places, strict=True):
    figures.append(go.Figure([go.Scatter(x=across, y=up), go.Scatter(x=[x], y=[height])]))
for key, (column, figure) in enumerate(zip(st.columns(3), figures, strict=True)):
    column.plotly_chart(figure.update_layout(title=f"{cutoff:.2f}"), key=f"chart{key}")
