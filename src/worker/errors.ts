import { transferHandlers } from "comlink";
import { LacunaError, type Remedy } from "../core/errors.ts";

interface SentError {
  message: string;
  code?: string;
  remedy?: Remedy | undefined;
  file?: string | undefined;
  stack?: string | undefined;
}

const builtIn = transferHandlers.get("throw")!;

/** Comlink drops an error's own fields. Both ends call this, so that a `LacunaError` arrives as one. */
export function keepErrorFields(): void {
  transferHandlers.set("throw", {
    canHandle: builtIn.canHandle,
    serialize(thrown): [SentError, Transferable[]] {
      const { value } = thrown as { value: unknown };
      if (value instanceof LacunaError)
        return [{ message: value.message, code: value.code, remedy: value.remedy, file: value.file }, []];
      return [value instanceof Error ? { message: value.message, stack: value.stack } : { message: String(value) }, []];
    },
    deserialize(sent): never {
      const { message, code, remedy, file, stack } = sent as SentError;
      throw code
        ? Object.assign(new LacunaError(code, message, remedy), { file })
        : Object.assign(new Error(message), { stack });
    },
  });
}
