import { type ExportPlan, newNamesOf, sourcesOf } from "../../core/export/plan.ts";
import type { EditReader } from "../edit-reader.ts";
import { keyBeside, nameOfGroup } from "../nested-names.ts";
import type { OutputBuffer } from "../output-buffer.ts";
import { fileChanged } from "../source.ts";
import type { Codec } from "../text/codec.ts";
import { Field } from "./field.ts";
import type { Survey } from "./survey.ts";
import { OBJECT } from "./syntax.ts";
import { END, KEY_END, KEY_START, KIND, NEXT, START, TOKEN_SLOTS, type Tokens } from "./tokens.ts";
import { encodeJson, valueText } from "./value-text.ts";

/** A key and its value as JSON text. */
type Member = [key: string, json: string];

const NO_FIELDS: readonly Field[] = [];

const joined = (members: Member[], comma = ",", colon = ":"): string =>
  members.map(([key, json]) => JSON.stringify(key) + colon + json).join(comma);

function addWithParents(fields: Set<Field>, field: Field | undefined): void {
  for (; field && !fields.has(field); field = field.parent) fields.add(field);
}

/** Writes records as a plan changes them, and keeps the text of all that it leaves alone. */
export class RecordRewriter {
  private readonly survey: Survey;
  private readonly plan: ExportPlan;
  private readonly codec: Codec;
  private readonly out: OutputBuffer;
  /** Fields with a column at or under them that stays, and those with one that goes. */
  private readonly kept = new Set<Field>();
  private readonly thinned = new Set<Field>();
  /** The field that each column is written as. One with a new name has a field that the file lacks. */
  private readonly fields = new Map<number, Field>();
  /** Those new fields: what each is read from, and which of them stand at the place of a field of the file. */
  private readonly sources = new Map<Field, Field>();
  private readonly placedAt = new Map<Field, Field[]>();
  /** In the current row: the new values, and the fields at or above them. */
  private readonly values = new Map<Field, string>();
  private readonly edited = new Set<Field>();

  constructor(survey: Survey, plan: ExportPlan, codec: Codec, out: OutputBuffer) {
    this.survey = survey;
    this.plan = plan;
    this.codec = codec;
    this.out = out;
    const names = newNamesOf(plan);
    sourcesOf(plan).forEach((source, at) => {
      const [column, saved] = [plan.columns[at]!, survey.columns[source]!];
      this.fields.set(column, names.has(column) ? this.newField(saved, names.get(column)!, column) : saved);
      addWithParents(this.kept, this.fields.get(column));
    });
    for (const field of survey.root.leaves()) if (field.column < 0) addWithParents(this.kept, field);
    for (const field of survey.columns) if (!this.kept.has(field)) addWithParents(this.thinned, field);
    for (const { parent, key, column } of this.sources.keys())
      if (this.kept.has(parent!.children!.get(key)!)) throw nameOfGroup(names.get(column)!);
  }

  private newField(source: Field, name: string, column: number): Field {
    const key = keyBeside(source.path, name);
    let place = source;
    if (key === undefined) while (place.parent!.parent) place = place.parent!;
    const field = Object.assign(new Field(place.parent, key ?? name), { column, kinds: source.kinds });
    this.sources.set(field, source);
    this.placedAt.set(place, [...(this.placedAt.get(place) ?? []), field]);
    return field;
  }

  write(tokens: Tokens, row: number, edits: EditReader): void {
    const { plan, values, edited, survey } = this;
    if (edited.size > 0) {
      values.clear();
      edited.clear();
    }
    for (const column of plan.editedColumns) {
      const field = this.fields.get(column);
      const cell = edits.editOf(row, column);
      if (cell === undefined || !field) continue;
      // A record without the field that was split stays without its parts.
      if (cell === null && this.sources.has(field) && this.savedValue(tokens, field) === undefined) continue;
      const type = cell === null ? undefined : edits.typeOf(row, column, cell);
      values.set(field, type === "string" ? JSON.stringify(cell) : valueText(cell, type ? 0 : field.kinds));
      addWithParents(edited, field);
    }
    for (const field of this.sources.keys()) {
      const json = values.has(field) ? undefined : this.savedValue(tokens, field);
      if (json === undefined) continue;
      values.set(field, json);
      addWithParents(edited, field);
    }
    const added = plan.added.map(({ name, cellOf }): Member => [name, valueText(cellOf(row), 0)]);
    if (tokens.slots[KIND] === OBJECT || edited.size + added.length === 0)
      this.writeValue(tokens, 0, survey.root, added);
    else this.writeText(`{${joined([...this.newMembers(survey.root, (child) => edited.has(child)), ...added])}}`);
  }

  /** The text of the value that a new field is read from. One that moves out of a null is a null. */
  private savedValue(tokens: Tokens, field: Field): string | undefined {
    const { bytes, slots } = tokens;
    const source = this.sources.get(field)!;
    const tokenOf = (wanted: Field): number | undefined => {
      if (!wanted.parent) return 0;
      const object = tokenOf(wanted.parent);
      if (object === undefined) return undefined;
      if (slots[object + KIND] !== OBJECT) return field.parent === source.parent ? undefined : object;
      let [found, child]: [number | undefined, Field | undefined] = [undefined, undefined];
      for (let token = object + TOKEN_SLOTS; token < slots[object + NEXT]!; token = slots[token + NEXT]!)
        if ((child = wanted.parent.childAt(tokens, token, child)) === wanted) found = token;
      return found;
    };
    const token = tokenOf(source);
    return token ? this.codec.decode(bytes, slots[token + START]!, slots[token + END]!) : undefined;
  }

  private writeValue(tokens: Tokens, token: number, field: Field, added: Member[] = []): void {
    const { bytes, slots } = tokens;
    const isEdited = this.edited.has(field);
    const isFlattened = slots[token + KIND] === OBJECT && (field.children || !field.parent);
    if (isFlattened && (isEdited || added.length > 0 || this.thinned.has(field)))
      this.writeObject(tokens, token, field, added);
    else if (isEdited) this.writeText(this.newValue(field, true));
    else this.out.append(bytes, slots[token + START], slots[token + END]);
  }

  private writeObject(tokens: Tokens, object: number, parent: Field, added: Member[]): void {
    const { bytes, slots } = tokens;
    const { out, edited } = this;
    const first = object + TOKEN_SLOTS;
    const end = slots[object + NEXT]!;
    const met = edited.has(parent) ? new Set<Field>() : undefined;
    let previousEnd = first < end ? slots[first + KEY_START]! : slots[object + START]! + 1;
    let hasMember = false;
    let field: Field | undefined;
    out.append(bytes, slots[object + START], previousEnd);
    for (let token = first; token < end; previousEnd = slots[token + END]!, token = slots[token + NEXT]!) {
      field = parent.childAt(tokens, token, field);
      if (!field) throw fileChanged();
      if (this.kept.has(field)) {
        met?.add(field);
        out.append(bytes, hasMember ? previousEnd : slots[token + KEY_START], slots[token + START]);
        this.writeValue(tokens, token, field);
        hasMember = true;
      }
      for (const placed of this.placedAt.get(field) ?? NO_FIELDS) {
        if (!edited.has(placed) || met!.has(placed)) continue;
        met!.add(placed);
        this.writeMembers(tokens, object, [[placed.key, this.values.get(placed)!]], hasMember);
        hasMember = true;
      }
    }
    const members = met
      ? [...this.newMembers(parent, (child) => edited.has(child) && !met.has(child)), ...added]
      : added;
    if (members.length > 0) this.writeMembers(tokens, object, members, hasMember);
    out.append(bytes, previousEnd, slots[object + END]);
  }

  private writeMembers(tokens: Tokens, object: number, members: Member[], followsMember: boolean): void {
    const [comma, colon] = this.punctuation(tokens, object);
    this.writeText((followsMember ? comma : "") + joined(members, comma, colon));
  }

  /** The comma and colon of an object with the white space around them, for new members to match. */
  private punctuation({ bytes, slots }: Tokens, object: number): [comma: string, colon: string] {
    const first = object + TOKEN_SLOTS;
    if (first === slots[object + NEXT]) return [",", ":"];
    const between = (from: number, to: number): string => this.codec.decode(bytes, slots[from]!, slots[to]!);
    const second = slots[first + NEXT]!;
    const colon = between(first + KEY_END, first + START);
    if (second < slots[object + NEXT]!) return [between(first + END, second + KEY_START), colon];
    return [`,${between(object + START, first + KEY_START).slice(1) || colon.slice(colon.indexOf(":") + 1)}`, colon];
  }

  /** In place of a null, the cells that are not edited stay null. Elsewhere they stay absent. */
  private newValue(field: Field, wasNull: boolean): string {
    if (!this.edited.has(field)) return "null";
    const wanted = wasNull ? this.kept : this.edited;
    return this.values.get(field) ?? `{${joined(this.newMembers(field, (child) => wanted.has(child), wasNull))}}`;
  }

  private newMembers(parent: Field, isWanted: (child: Field) => boolean, wasNull = false): Member[] {
    return [...(parent.children?.values() ?? [])]
      .flatMap((child) => [child, ...(this.placedAt.get(child) ?? NO_FIELDS)])
      .filter(isWanted)
      .map((child) => [child.key, this.newValue(child, wasNull)]);
  }

  private writeText(json: string): void {
    this.out.append(encodeJson(json, this.codec));
  }
}
