// Asks for the link without waiting for a tap. The button stays, to try again if that fails.

import { sendMarked } from "../forms.js";

const button = document.getElementById("make-link");
if (button) sendMarked(null, button);
