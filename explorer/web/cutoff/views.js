// The views beside the main picture, one at a time. A report cannot be asked for more, so it lays out what was asked for.

import { dropdown, el } from "../shared/dom.js";
import { Calibration } from "./calibration.js";
import { Groups } from "./groups.js";
import { Linked } from "./linked.js";
import { Rivals } from "./rivals.js";

const [FIRST, CALIBRATION, BY_GROUP] = ["ROC", "Calibration", "By group"];

// Coming back from another page finds the same view.
let chosen = null;

export class Views {
  /** @param {Send<Py.ViewsMessage>} [send] */
  constructor(slider, stated, send) {
    this.asking = Boolean(send);
    this.menu = dropdown("View", (label) => this.choose(label));
    this.linked = new Linked(slider);
    this.rivals = new Rivals(send);
    this.groups = new Groups(stated, send);
    this.calibration = new Calibration(send && (() => this.choose(CALIBRATION)));
    const row = el("div.view-menus", {}, this.menu.node, this.rivals.menu.node, this.groups.menu.node);
    this.node = el("div.views", {}, row, this.linked.chart.node, this.linked.caption, this.rivals.node, this.calibration.alert);
    this.laidOut = el("div.laid-out");
    (send ? this.node : this.laidOut).append(this.groups.node, this.calibration.node);
  }

  choose(label) {
    chosen = label;
    this.show();
    this.render(this.stop);
  }

  /** @param {Py.CutoffPayload} payload */
  update(payload, settled) {
    this.payload = payload;
    // A link with groups and no rivals was sent for its groups.
    chosen ??= payload.byGroup && !payload.rivals ? BY_GROUP : FIRST;
    for (const part of [this.rivals, this.groups, this.calibration]) part.update(payload, settled);
    this.show();
  }

  show() {
    const { asking, payload } = this;
    const { views, calibration, byGroup, menus } = payload;
    const more = asking ? [calibration && CALIBRATION, menus.groups.length > 1 && BY_GROUP] : [];
    const labels = [...views.map(({ label }) => label), ...more.filter(Boolean)];
    const label = labels.includes(chosen) ? chosen : FIRST;
    const view = views.find((one) => one.label === label);
    const options = labels.map((one) => [one, one]);
    this.menu.fill(options, label);
    this.linked.show(view, payload.measures);
    this.rivals.show(Boolean(view?.compares), label === FIRST);
    this.groups.menu.node.hidden = label !== BY_GROUP;
    this.groups.node.hidden = asking ? label !== BY_GROUP : !byGroup;
    this.calibration.node.hidden = asking ? label !== CALIBRATION : !calibration;
    this.calibration.alert.hidden = !(asking && calibration?.alert && view?.compares);
  }

  render(stop) {
    this.stop = stop;
    this.linked.render(stop);
    if (!this.groups.node.hidden) this.groups.render(stop);
  }

  destroy() {
    for (const part of [this.linked, this.calibration]) part.chart.destroy();
  }
}
