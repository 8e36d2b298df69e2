import { expose } from "comlink";
import { TableService } from "./service.ts";
import { keepErrorFields } from "./errors.ts";

keepErrorFields();
expose(new TableService());
