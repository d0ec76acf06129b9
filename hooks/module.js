// The host loads only one module for a plugin.
import { register as nameTheModel } from "./model.js";
import { register as rollOver } from "./rollover.js";

export function register(on) {
  nameTheModel(on);
  rollOver(on);
}
