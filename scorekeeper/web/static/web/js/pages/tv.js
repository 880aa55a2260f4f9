import { stayAwake } from "../offline.js";
import { Board } from "../table/board.js";

new Board().watch();
stayAwake();
