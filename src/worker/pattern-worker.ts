import { expose } from "comlink";
import { matchInPlace } from "../core/recipe/pattern.ts";

expose(matchInPlace);
