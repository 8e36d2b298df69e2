declare module "saxen" {
  export class Parser {
    on(event: "openTag", handle: (name: string, attributes: () => Record<string, string | undefined>) => void): this;
    on(event: "closeTag" | "text" | "cdata", handle: (nameOrText: string) => void): this;
    on(event: "error", handle: (error: Error) => void): this;
    write(xml: string): this;
    end(): Error | null;
  }
}
