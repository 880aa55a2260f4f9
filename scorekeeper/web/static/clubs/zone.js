// A new club starts in this phone's time zone.

import { find } from "../web/js/dom.js";

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
const zones = find("[name=time_zone]", HTMLSelectElement);
if ([...zones.options].some((zone) => zone.value === here)) zones.value = here;
