export * from "../joker/form.js";
