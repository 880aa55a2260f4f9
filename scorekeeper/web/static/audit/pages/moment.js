import { pageData } from "../../web/js/dom.js";
import { drawParts } from "../../web/js/sheet/parts.js";

drawParts(pageData("game"));
