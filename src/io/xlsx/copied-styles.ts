import type { Job } from "../../core/job.ts";
import { childOf, contentXml, element, readElements, type XmlElement } from "./elements.ts";
import { encodeXml } from "./escapes.ts";
import { DECLARATION, FIRST_CUSTOM_FORMAT, MAIN_NAMESPACE } from "./package-parts.ts";
import type { Workbook } from "./workbook.ts";

const plainStyle = (): XmlElement => element("xf", { numFmtId: "0", fontId: "0", fillId: "0", borderId: "0" });

/** For a workbook that was saved without styles. */
const leastStyles = (): XmlElement =>
  element("styleSheet", {}, [
    element("fonts", {}, [element("font", {}, [element("sz", { val: "11" }), element("name", { val: "Calibri" })])]),
    element(
      "fills",
      {},
      ["none", "gray125"].map((patternType) => element("fill", {}, [element("patternFill", { patternType })])),
    ),
    element("borders", {}, [element("border")]),
    element("cellXfs", {}, [plainStyle()]),
  ]);

/** A workbook's styles under their own numbers, and after them any that new cells need. */
export class CopiedStyles {
  private readonly root: XmlElement;
  private readonly styles: XmlElement;
  private readonly addedStyles = new Map<string, string>();
  private readonly addedFormats = new Map<string, string>();

  private constructor(root: XmlElement) {
    this.root = root;
    this.styles = childOf(root, "cellXfs")!;
  }

  static async of({ archive, parts }: Workbook, job: Job): Promise<CopiedStyles> {
    const root = parts.styles && (await readElements(archive, parts.styles, job));
    return new CopiedStyles(root && childOf(root, "cellXfs")?.children.length ? root : leastStyles());
  }

  /** The id of a style's number format. */
  formatOf(style: string | undefined): string {
    return this.styles.children[Number(style ?? 0)]?.attributes["numFmtId"] ?? "0";
  }

  /** The id of a new number format. */
  define(code: string): string {
    if (this.addedFormats.has(code)) return this.addedFormats.get(code)!;
    if (!childOf(this.root, "numFmts")) this.root.children.unshift(element("numFmts"));
    const formats = childOf(this.root, "numFmts")!;
    const last = formats.children.reduce(
      (most, { attributes }) => Math.max(most, Number(attributes["numFmtId"]) || 0),
      FIRST_CUSTOM_FORMAT - 1,
    );
    const numFmtId = String(last + 1);
    formats.attributes["count"] = String(
      formats.children.push(element("numFmt", { numFmtId, formatCode: encodeXml(code) })),
    );
    this.addedFormats.set(code, numFmtId);
    return numFmtId;
  }

  /** A style that looks like `style`, with another number format. */
  withFormat(style: string | undefined, numFmtId: string): string | undefined {
    if (this.formatOf(style) === numFmtId) return style;
    const key = `${style} ${numFmtId}`;
    if (!this.addedStyles.has(key)) {
      const { attributes, children } = this.styles.children[Number(style ?? 0)] ?? plainStyle();
      const count = this.styles.children.push(
        element("xf", { ...attributes, numFmtId, applyNumberFormat: "1" }, children),
      );
      this.styles.attributes["count"] = String(count);
      this.addedStyles.set(key, String(count - 1));
    }
    return this.addedStyles.get(key);
  }

  /** Lazy, since it is complete only when the sheet is. */
  *xml(): Generator<string> {
    yield `${DECLARATION}<styleSheet xmlns="${MAIN_NAMESPACE}">${contentXml(this.root)}</styleSheet>`;
  }
}
