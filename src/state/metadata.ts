import { messageOf } from "../core/errors.ts";
import { asFrictionless, withSchema } from "../core/metadata/frictionless.ts";
import { type Metadata, METADATA_KINDS, type MetadataItems, overMetadata } from "../core/metadata/types.ts";
import { splitDraft } from "./choose-draft.ts";
import { downloadJson } from "./destinations.ts";
import { replaceRecipe } from "./editing.ts";
import { baseName } from "./exporting.ts";
import { chosenMetadata, keepTypedMetadata } from "./metadata-files.ts";
import { enqueue } from "./opening.ts";
import { pickFiles } from "./pick-files.ts";
import {
  activeFile,
  draftOf,
  getState,
  type Message,
  type MetadataFile,
  type OpenFile,
  setState,
  showMessage,
  updateFile,
} from "./store.ts";

/** Declared columns change how a file is read, so it is then read again. */
function setMetadata(file: OpenFile, metadata: Metadata | undefined): void {
  if (metadata?.columns === file.metadata?.columns) updateFile(file.id, { metadata });
  else enqueue([{ source: file.source, replaces: file, metadata: () => metadata }]);
}

export function attachMetadata({ file: { name }, read }: MetadataFile, actions?: Message["actions"]): void {
  const file = activeFile()!;
  let metadata: Metadata;
  try {
    metadata = overMetadata(read(file.source.name), file.metadata);
  } catch (error) {
    return showMessage({ tone: "error", title: `${name} could not be used`, text: messageOf(error), actions });
  }
  const { question } = draftOf(file);
  const columns = file.answer.description.columns.flatMap((column) => (column.vanished ? [] : [column.name]));
  const { recipe } = withSchema(question.recipe, metadata, { name: file.source.name, columns }, "schema");
  const hasSchema = recipe !== question.recipe;
  if (hasSchema) {
    // The schema is this file's alone.
    if (getState().files.some((other) => other !== file && other.draftId === file.draftId)) splitDraft(question);
    replaceRecipe(recipe, question.context);
  }
  setState({ tab: "scorecard" });
  const text = [
    `${name}, a ${METADATA_KINDS[metadata.kind]}, now describes ${file.source.name}.`,
    ...(hasSchema ? ["Its schema is in the recipe."] : []),
  ];
  showMessage({ tone: "info", text: text.join(" "), actions });
  setMetadata(activeFile()!, metadata);
}

export const chooseMetadataFile = (): void =>
  pickFiles(([file]) => file && void chosenMetadata(file).then(attachMetadata), ".json,.jsonld");

/** From the form. Without items, the file is left with no metadata. */
export function typeMetadata(items: MetadataItems | undefined): void {
  const file = activeFile()!;
  const metadata: Metadata | undefined = items && { ...file.metadata, ...items, kind: "typed" };
  setMetadata(file, metadata);
  if (!keepTypedMetadata(file.source.name, file.detectedNames, metadata) && metadata)
    showMessage({
      tone: "error",
      text: "This browser's storage is full or blocked, so a reload would lose the metadata. Save it as a file from its form.",
    });
}

export const saveMetadata = (items: MetadataItems): void =>
  downloadJson(`${baseName(activeFile()!.source)}.metadata.json`, asFrictionless(items));
