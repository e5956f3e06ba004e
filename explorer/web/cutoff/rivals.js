// The one list that adds and removes rivals, and how each of them compares.

import { dropdown, el } from "../shared/dom.js";

export class Rivals {
  /** @param {Send<Py.ViewsMessage>} [send] */
  constructor(send) {
    this.menu = dropdown("Rivals", (value) => {
      const { chosen } = this;
      this.chosen = chosen.includes(value) ? chosen.filter((one) => one !== value) : [...chosen, value];
      this.fill();
      send({ rivals: this.chosen });
    });
    this.verdicts = el("div.verdicts");
    this.absent = el("p.problem");
    this.node = el("div.small.rivals", { role: "status" }, this.verdicts, this.absent);
  }

  /** @param {Py.CutoffPayload} payload */
  update({ menus, rivals }, settled) {
    this.menus = menus;
    this.words = rivals;
    if (menus && settled) this.chosen = menus.chosen;
    if (menus) this.fill();
    if (this.shown === (this.shown = JSON.stringify(rivals))) return;
    const { verdicts = [], warning = "", absent = "" } = rivals ?? {};
    const lines = verdicts.map(([name, words]) => el("p", {}, el("strong", {}, name), ` ${words}`));
    this.verdicts.replaceChildren(...lines, ...(warning ? [el("p.caution", {}, warning)] : []));
    this.absent.textContent = absent;
    this.absent.hidden = !absent;
  }

  fill() {
    const { chosen, menus } = this;
    const taken = menus.rivals.filter(([value]) => chosen.includes(value));
    const others = chosen.length < menus.most ? menus.rivals.filter(([value]) => !chosen.includes(value)) : [];
    const summary = taken.length ? `${taken.length} chosen` : "None";
    this.menu.fill([["", summary], ...taken.map(([value, text]) => [value, `Remove ${text}`]), ...others], "");
  }

  /** The verdicts are about the AUC, so they go with the ROC curve alone. */
  show(compares, withVerdicts) {
    this.menu.node.hidden = !(compares && this.menus?.rivals.length);
    this.verdicts.hidden = !withVerdicts;
    this.node.hidden = !(compares && this.words && (withVerdicts || this.words.absent));
  }
}
