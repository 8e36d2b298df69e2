import { matchDeclared } from "../../core/metadata/declared.ts";
import type { DeclaredColumn } from "../../core/metadata/types.ts";
import { MOST_COLUMNS, tooManyColumns } from "../limits.ts";
import { Field, newVisit } from "./field.ts";
import { OBJECT } from "./syntax.ts";
import { KIND, NEXT, TOKEN_SLOTS, type Tokens } from "./tokens.ts";

function keepMapsWhole(field: Field): void {
  for (const child of field.children?.values() ?? []) {
    if (child.isMixed || child.isMap) child.keepWhole();
    else keepMapsWhole(child);
  }
}

function forgetColumns(field: Field): void {
  field.column = -1;
  field.children?.forEach(forgetColumns);
}

/** The union of the records' keys. */
export class Shape {
  readonly root = new Field();
  /** The fields that the last record was the first to have. */
  newFields: Field[] = [];
  private fieldCount = 0;
  private hasRepeatedKey = false;

  /** Takes the record in token 0. True if one of its objects has a key twice. */
  add(tokens: Tokens): boolean {
    this.hasRepeatedKey = false;
    if (this.newFields.length > 0) this.newFields = [];
    this.addMembers(tokens, 0, this.root);
    return this.hasRepeatedKey;
  }

  /** The columns, if the file were to end here. */
  likelyColumns(): Field[] {
    return this.root.leaves().toSorted((a, b) => a.order - b.order);
  }

  /** Decides what is flattened, and numbers the columns. */
  finish(declared: readonly DeclaredColumn[] = []): Field[] {
    const first = this.declare(declared);
    const isOwn = (field: Field): boolean =>
      first.length === 0 || !(field.parent === this.root && field.key.startsWith(":"));
    this.prune();
    const columns = [...new Set([...first, ...this.likelyColumns().filter(isOwn)])];
    forgetColumns(this.root);
    columns.forEach((field, column) => (field.column = column));
    return columns;
  }

  /**
   * A column that a portal declares is never flattened, and exists even if no row has it, since portals leave out
   * nulls. The portal's own keys, which start with `:`, are not columns.
   */
  private declare(declared: readonly DeclaredColumn[]): Field[] {
    const seen = [...(this.root.children?.values() ?? [])];
    const { byColumn, lacking } = matchDeclared(
      declared,
      seen.map(({ key }) => key),
    );
    const fields = new Map([...byColumn].map(([at, column]) => [column, seen[at]!]));
    for (const column of lacking) fields.set(column, this.root.adopt(new Field(this.root, column.name)));
    const ordered = declared.flatMap((column) => fields.get(column) ?? []);
    if (ordered.length > 0)
      for (const field of [...ordered, ...seen.filter(({ key }) => key.startsWith(":"))]) field.keepWhole();
    return ordered;
  }

  private addMembers(tokens: Tokens, object: number, parent: Field): void {
    const { slots } = tokens;
    const visit = newVisit();
    const end = slots[object + NEXT]!;
    let field: Field | undefined;
    if (object + TOKEN_SLOTS < end) parent.objectCount++;
    for (let token = object + TOKEN_SLOTS; token < end && !parent.isWhole; token = slots[token + NEXT]!) {
      field = parent.childAt(tokens, token, field) ?? this.addField(tokens, token, parent);
      if (field.lastVisit === visit) this.hasRepeatedKey = true;
      field.lastVisit = visit;
      field.timesSeen++;
      field.kinds |= slots[token + KIND]!;
      if (slots[token + KIND] === OBJECT && !field.isMixed) this.addMembers(tokens, token, field);
    }
  }

  private addField(tokens: Tokens, token: number, parent: Field): Field {
    this.fieldCount++;
    // An object's first members stand where its key was first seen, even if it was null then.
    const isOfFirstObject = parent !== this.root && parent.objectCount === 1;
    const field = parent.addChild(tokens, token, isOfFirstObject ? parent.order : this.fieldCount);
    this.newFields.push(field);
    // Maps bring new keys without end, so they cannot wait for the last record to be judged.
    if (this.fieldCount % (MOST_COLUMNS + 1) === 0) this.prune();
    return field;
  }

  private prune(): void {
    keepMapsWhole(this.root);
    if (this.root.leaves().length > MOST_COLUMNS) throw tooManyColumns();
  }
}
