import { messageOf } from "../../core/errors.ts";
import { asFrictionless, withSchema } from "../../core/metadata/frictionless.ts";
import { type Metadata, METADATA_KINDS, type MetadataItems, overMetadata } from "../../core/metadata/types.ts";
import { downloadJson } from "../export/destinations.ts";
import { baseName } from "../export/rows.ts";
import type { Message } from "../session/types.ts";
import { storeTypedMetadata } from "../storage/metadata.ts";
import { activeFile, type MetadataFile, type OpenFile, setState, showMessage } from "../store.ts";
import { chosenMetadata } from "./metadata-files.ts";
import { enqueue } from "./opening.ts";
import { pickFiles } from "./pick-files.ts";

/** Declared columns change how a file is read, so it is then read again. */
function setMetadata(file: OpenFile, metadata: Metadata | undefined): void {
  if (metadata?.columns === file.metadata?.columns) file.session.update({ metadata });
  else enqueue([{ source: file.source, replaces: file.session, metadata: () => metadata }]);
}

export function attachMetadata({ file: { name }, read }: MetadataFile, actions?: Message["actions"]): void {
  const file = activeFile()!;
  let metadata: Metadata;
  try {
    metadata = overMetadata(read(file.source.name), file.metadata);
  } catch (error) {
    return showMessage({ tone: "error", title: `${name} could not be used`, text: messageOf(error), actions });
  }
  const { request } = file.session.draft;
  const columns = file.result.description.columns.flatMap((column) => (column.vanished ? [] : [column.name]));
  const { recipe } = withSchema(request.recipe, metadata, { name: file.source.name, columns }, "schema");
  const hasSchema = recipe !== request.recipe;
  if (hasSchema) file.session.edit(() => ({ ...request, recipe }));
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
  if (!storeTypedMetadata(file.source.name, file.detectedNames, metadata) && metadata)
    showMessage({
      tone: "error",
      text: "This browser's storage is full or blocked, so a reload would lose the metadata. Save it as a file from its form.",
    });
}

export const saveMetadata = (items: MetadataItems): void =>
  downloadJson(`${baseName(activeFile()!.source)}.metadata.json`, asFrictionless(items));
