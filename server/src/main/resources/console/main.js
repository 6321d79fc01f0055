import { h } from "./lib/dom.js";

document.body.append(h("main", "", h("h1", "", "Padron")));
