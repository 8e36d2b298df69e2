import { CellPosition } from "./cell-position.ts";
import { childOf, ElementBuilder, elementXml, type XmlElement } from "./elements.ts";
import { encodeXml } from "./escapes.ts";
import type { Attributes, XmlHandler } from "./xml.ts";

/** A cell as a sheet stores it, less any formula. */
export interface StoredCell {
  style?: string | undefined;
  /** The `t` attribute. A number has none. */
  type?: string | undefined;
  /** The text of its <v>, or the XML of its <is>. */
  value?: string | undefined;
}

export interface StoredRow {
  line: number;
  attributes: Attributes;
  /** The cells, by their column in the sheet. */
  cells: Map<number, StoredCell>;
}

export const inlineString = (encoded: string, style?: string): StoredCell => ({
  style,
  type: "inlineStr",
  value: `<is><t xml:space="preserve">${encoded}</t></is>`,
});

function storedCell(cell: XmlElement): StoredCell {
  const { s: style, t: type } = cell.attributes;
  const inline = childOf(cell, "is");
  if (inline) return { style, type: "inlineStr", value: elementXml(inline) };
  const value = encodeXml(childOf(cell, "v")?.text ?? "");
  if (value === "") return { style };
  // `str` is the type of a formula's text, and the formula is gone.
  return type === "str" || type === "inlineStr" ? inlineString(value, style) : { style, type, value };
}

export function cellXml(reference: string, { style, type, value }: StoredCell): string {
  const start = `<c r="${reference}"${style ? ` s="${Number(style) || 0}"` : ""}`;
  if (value === undefined) return `${start}/>`;
  return `${start}${type ? ` t="${encodeXml(type)}"` : ""}>${type === "inlineStr" ? value : `<v>${value}</v>`}</c>`;
}

/** Gathers a sheet's rows as they are stored, and the elements around them that are named in `kept`. */
export class StoredRowParser implements XmlHandler {
  hasReachedRows = false;
  private readonly kept: ReadonlySet<string>;
  private readonly builder = new ElementBuilder((closed) => this.take(closed));
  private readonly position = new CellPosition();
  private readonly rows: StoredRow[] = [];
  private rowAttributes: Attributes = {};
  private isInData = false;
  private depth = 0;
  private isInKept = false;

  constructor(kept: ReadonlySet<string>) {
    this.kept = kept;
  }

  get sheet(): XmlElement {
    return this.builder.root;
  }

  /** The rows read since the last call. The last one may go on, so it waits until the rows have ended. */
  takeRows(): StoredRow[] {
    return this.rows.splice(0, this.rows.length - Number(this.isInData));
  }

  open(name: string, attributes: () => Attributes): void {
    if (++this.depth === 2) this.isInKept = this.kept.has(name);
    if (name === "sheetData") this.isInData = this.hasReachedRows = true;
    else if (name === "row" && this.isInData) this.position.openRow((this.rowAttributes = attributes())["r"]);
    this.builder.open(name, attributes);
  }

  text(text: string): void {
    this.builder.text(text);
  }

  close(name: string): void {
    if (name === "sheetData") this.isInData = false;
    this.builder.close();
    this.depth--;
  }

  private take(closed: XmlElement): boolean {
    if (!this.isInData) return this.depth > 1 && !this.isInKept;
    if (closed.name === "c") {
      this.position.openCell(closed.attributes["r"]);
      this.currentRow().cells.set(this.position.column, storedCell(closed));
    } else if (closed.name === "row") this.currentRow();
    else return false;
    return true;
  }

  private currentRow(): StoredRow {
    const line = this.position.row;
    if (this.rows.at(-1)?.line !== line) this.rows.push({ line, attributes: this.rowAttributes, cells: new Map() });
    return this.rows.at(-1)!;
  }
}
